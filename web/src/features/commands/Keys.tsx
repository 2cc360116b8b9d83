import clsx from "clsx";
import { spell } from "./strokes";

/** A shortcut, as key caps. Screens that have no keyboard leave it out, unless it is `always` wanted. */
export function Keys({ of, always, className }: { of: string; always?: boolean; className?: string }) {
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-1", !always && "pointer-coarse:hidden", className)}>
      {of.split(" ").map((stroke, place) => (
        <kbd
          // biome-ignore lint/suspicious/noArrayIndexKey: a stroke has nothing but its place
          key={place}
          className="min-w-5 rounded-md border bg-surface px-1 text-center font-normal font-sans text-muted text-xs"
        >
          {spell(stroke)}
        </kbd>
      ))}
    </span>
  );
}
