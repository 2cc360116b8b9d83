import cronstrue from "cronstrue";

/** The expression itself, where the library cannot read a form that the server can. */
export function cronInWords(cron: string): string {
  const [, , day = "*", , weekday = "*"] = cron.split(/\s+/);
  // As in crontab, a day must match both of its fields if either starts with a star.
  const logicalAndDayFields = day.startsWith("*") || weekday.startsWith("*");
  try {
    return cronstrue.toString(cron, { use24HourTimeFormat: true, logicalAndDayFields });
  } catch {
    return cron;
  }
}
