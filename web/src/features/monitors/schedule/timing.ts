import type { Schedule } from "@/api/types";
import { browserZone, counted } from "@/lib/format";

export const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 };

/** In the order of cron's numbers, from 1. */
export const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** A schedule as its controls hold it. Those that `repeat` hides keep their values. */
export interface Timing {
  repeat: "interval" | "daily" | "weekdays" | "weekly" | "cron";
  every: string;
  unit: keyof typeof UNITS;
  /** Such as `08:30`. */
  time: string;
  days: number[];
  cron: string;
  zone: string;
}

const ONCE_A_DAY = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* (\*|1-5|[0-7](?:,[0-7])*)$/;

export function timingOf({ cron, zone = browserZone(), everySeconds = 900 }: Schedule): Timing {
  const unit = (["day", "hour", "minute"] as const).find((name) => everySeconds % UNITS[name] === 0) ?? "second";
  const every = String(everySeconds / UNITS[unit]);
  const timing: Timing = { repeat: "interval", every, unit, time: "09:00", days: [1], cron: cron ?? "0 9 * * *", zone };
  if (cron === undefined) return timing;
  const [, minute, hour, days] = ONCE_A_DAY.exec(cron) ?? [];
  if (!minute || !hour || !days) return { ...timing, repeat: "cron" };
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (days === "*" || days === "1-5") return { ...timing, time, repeat: days === "*" ? "daily" : "weekdays" };
  const numbers = new Set(days.split(",").map((day) => Number(day) || 7));
  return { ...timing, time, repeat: "weekly", days: [...numbers].toSorted() };
}

/** Undefined while a control is blank. */
export function scheduleOf({ repeat, every, unit, time, days, cron, zone }: Timing): Schedule | undefined {
  if (repeat === "interval") return every ? { everySeconds: Math.round(Number(every) * UNITS[unit]) } : undefined;
  if (repeat === "cron") return cron.trim() ? { cron: cron.trim(), zone } : undefined;
  const [hour, minute] = time.split(":").map(Number);
  const on = { daily: "*", weekdays: "1-5", weekly: days.toSorted().join() }[repeat];
  return time && on ? { cron: `${minute} ${hour} * * ${on}`, zone } : undefined;
}

/** Undefined for a cron expression that no preset covers. */
export function presetInWords({ repeat, every, unit, time, days }: Timing): string | undefined {
  switch (repeat) {
    case "interval":
      return `Every ${every === "1" ? unit : counted(Number(every), unit)}`;
    case "daily":
      return `Every day at ${time}`;
    case "weekdays":
      return `Weekdays at ${time}`;
    case "weekly":
      return `Every ${new Intl.ListFormat("en-GB").format(DAYS.filter((_, index) => days.includes(index + 1)))} at ${time}`;
    case "cron":
      return undefined;
  }
}
