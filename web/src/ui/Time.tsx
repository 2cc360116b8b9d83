import { roughDuration } from "@/lib/format";
import { createStore, useSelected } from "@/lib/store";

const clock = createStore(Date.now());
setInterval(() => clock.set(Date.now()), 20_000);

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function Time({ at, terse, className }: { at: string; terse?: boolean; className?: string }) {
  const date = new Date(at);
  const age = useSelected(clock, (now) => roughDuration(now - date.getTime()));
  const sentence = age ? `${age} ago` : "just now";
  return (
    <time dateTime={at} title={exact.format(date)} className={className}>
      {terse ? (age ?? "now") : sentence}
    </time>
  );
}

const local = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** A day and a time, in the reader's zone. */
export function Moment({ at }: { at: string }) {
  return (
    <time dateTime={at} className="font-medium">
      {local.format(new Date(at))}
    </time>
  );
}

export const useIsPast = (at?: string | null) => useSelected(clock, (now) => Boolean(at && Date.parse(at) <= now));

/** A time that is still to come. */
export function Upcoming({ at }: { at: string }) {
  const date = new Date(at);
  const wait = useSelected(clock, (now) => roughDuration(date.getTime() - now));
  return (
    <time dateTime={at} title={exact.format(date)}>
      {wait ? `in ${wait}` : "within a minute"}
    </time>
  );
}
