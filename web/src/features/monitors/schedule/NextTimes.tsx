import { CalendarClock } from "lucide-react";
import { isPassing } from "@/api/problem";
import type { Schedule } from "@/api/types";
import { Problem } from "@/ui/States";
import { useNextTimes } from "../queries";
import { ScheduleWords } from "./ScheduleWords";

/** On the clock of the schedule's own zone. An interval has none, so it takes the browser's. */
function clockOf({ zone, everySeconds = 60 }: Schedule) {
  const parts: Intl.DateTimeFormatOptions = {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    second: everySeconds % 60 === 0 ? undefined : "2-digit",
    hourCycle: "h23",
  };
  return (time: string) => {
    const date = new Date(time);
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    try {
      return date.toLocaleString(undefined, { ...parts, year, timeZone: zone });
    } catch {
      // The server knows zones that a browser does not, such as UTC+2.
      return date.toLocaleString(undefined, { ...parts, year, timeZoneName: "short" });
    }
  };
}

/** A schedule in words, with the next three times as the server works them out. */
export function NextTimes({ schedule }: { schedule: Schedule }) {
  const { data, error, refetch } = useNextTimes(schedule);
  if (error) return <Problem error={error} retry={isPassing(error) ? refetch : undefined} />;
  const shown = data?.schedule ?? schedule;
  return (
    <div role="status" aria-label="Next times" className="flex items-start gap-2 rounded-lg bg-hover px-3 py-2">
      <CalendarClock className="mt-0.5 text-muted" />
      <div className="min-w-0">
        <p className="wrap-anywhere font-medium">
          <ScheduleWords schedule={shown} />
        </p>
        <p className="flex flex-wrap gap-x-3 text-muted text-xs">
          Next:
          {data?.times.map((time) => (
            <time key={time} dateTime={time}>
              {clockOf(shown)(time)}
            </time>
          ))}
        </p>
      </div>
    </div>
  );
}
