const UNITS = [
  ["y", 365 * 86_400_000],
  ["mo", 30 * 86_400_000],
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

/** Such as `5m`, or undefined under a minute. */
export function roughDuration(millis: number): string | undefined {
  const unit = UNITS.find(([, length]) => millis >= length);
  return unit && `${Math.floor(millis / unit[1])}${unit[0]}`;
}

/** Such as `0.4s`, `12s`, `3m 5s` or `1h 2m`. */
export function elapsed(millis: number): string {
  const seconds = Math.round(millis / 1000);
  if (millis < 9950) return `${(Math.max(0, millis) / 1000).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

export function fileSize(bytes: number) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

export const dollars = (amount: number) => (amount > 0 && amount < 0.01 ? "<$0.01" : `$${amount.toFixed(2)}`);

export const percentage = (percent: number) => `${percent > 0 && percent < 1 ? "<1" : Math.round(percent)}%`;

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const baseName = (path: string) => path.split("/").findLast(Boolean) ?? path;

export const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

const dayFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** For a date without a time, such as 2027-01-02. */
export const shortDate = (day: string) => dayFormat.format(new Date(day));
