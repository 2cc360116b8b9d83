/** A time zone where no day or month ends during a test. Neither is a whole number of hours from UTC. */
export function zoneFarFromMidnight(): string {
  const hour = new Date().getUTCHours();
  // Their midnights are at 18:15 and at 02:30 or 03:30 UTC.
  return hour < 12 ? "Asia/Kathmandu" : "America/St_Johns";
}
