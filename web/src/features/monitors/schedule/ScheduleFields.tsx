import { useSettled } from "@/lib/useSettled";
import { Button } from "@/ui/Button";
import { FieldGroup, Input, TextField } from "@/ui/Field";
import { Select, SelectField } from "@/ui/Select";
import { NextTimes } from "./NextTimes";
import { zoneName } from "./ScheduleWords";
import { DAYS, scheduleOf, type Timing, UNITS } from "./timing";

const REPEATS: { value: Timing["repeat"]; label: string }[] = [
  { value: "interval", label: "At an interval" },
  { value: "daily", label: "Every day" },
  { value: "weekdays", label: "On weekdays" },
  { value: "weekly", label: "Every week" },
  { value: "cron", label: "By cron expression" },
];

const UNIT_OPTIONS = (Object.keys(UNITS) as Timing["unit"][]).map((value) => ({ value, label: `${value}s` }));

/** The server's limits on an interval, in seconds. */
const SHORTEST = 10;
const LONGEST = 366 * UNITS.day;

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

function Days({ days, onChange }: { days: number[]; onChange: (days: number[]) => void }) {
  return (
    <FieldGroup label="On">
      <div className="flex flex-wrap gap-1">
        {DAYS.map((name, index) => {
          const day = index + 1;
          const on = days.includes(day);
          return (
            <Button
              key={name}
              small
              aria-pressed={on}
              className="w-11 aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
              onClick={() => onChange(on ? days.filter((other) => other !== day) : [...days, day])}
            >
              {name.slice(0, 3)}
            </Button>
          );
        })}
      </div>
    </FieldGroup>
  );
}

export function ScheduleFields({ timing, onChange }: { timing: Timing; onChange: (timing: Timing) => void }) {
  const { repeat, every, unit, time, days, cron, zone } = timing;
  const change = (part: Partial<Timing>) => onChange({ ...timing, ...part });
  const schedule = scheduleOf(useSettled(timing));
  const zones = [...new Set([...ZONES, zone])].map((value) => ({ value, label: zoneName(value) }));
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label="Repeat"
          value={repeat}
          options={REPEATS}
          // The expression starts as what the preset said.
          onValue={(repeat) => change({ repeat, cron: scheduleOf(timing)?.cron ?? cron })}
        />
        {repeat === "interval" && (
          <FieldGroup label="Every">
            <div className="grid grid-cols-[2fr_3fr] gap-1.5">
              <Input
                required
                type="number"
                aria-label="Length of the interval"
                min={Math.ceil(SHORTEST / UNITS[unit])}
                max={LONGEST / UNITS[unit]}
                value={every}
                onValue={(every) => change({ every })}
              />
              <Select label="Unit" value={unit} options={UNIT_OPTIONS} onValue={(unit) => change({ unit })} />
            </div>
          </FieldGroup>
        )}
        {repeat === "cron" && (
          <TextField required literal label="Expression" value={cron} onValue={(cron) => change({ cron })} />
        )}
        {repeat !== "interval" && repeat !== "cron" && (
          <TextField required type="time" label="At" value={time} onValue={(time) => change({ time })} />
        )}
        {repeat !== "interval" && (
          <SelectField label="Time zone" value={zone} options={zones} onValue={(zone) => change({ zone })} />
        )}
      </div>
      {repeat === "weekly" && <Days days={days} onChange={(days) => change({ days })} />}
      {repeat === "cron" && (
        <p className="text-muted text-xs">Five fields: minute, hour, day of the month, month and day of the week.</p>
      )}
      {schedule && <NextTimes schedule={schedule} />}
    </>
  );
}
