import type { LucideIcon } from "lucide-react";
import { type MouseEvent, type ReactNode, useId } from "react";

/** The second half of a double click would decide whichever request had just taken this one's place. */
function ignoreRepeatClick(event: MouseEvent) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

interface Props {
  icon: LucideIcon;
  title: string;
  origin?: ReactNode;
  /** Names the set of buttons, so that the focus never passes to one that means something else. */
  step: string;
  buttons: ReactNode;
  busy: boolean;
  onSubmit: () => void;
  children: ReactNode;
}

/** A request that waits for a decision. */
export function CardFrame({ icon: Icon, title, origin, step, buttons, busy, onSubmit, children }: Props) {
  const heading = useId();
  return (
    <div className="py-2">
      <form
        aria-labelledby={heading}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
        className="card overflow-hidden border-accent/40 shadow-float"
      >
        <div className="flex flex-wrap items-center gap-x-2 bg-linear-to-r from-accent-soft px-4 py-2.5">
          <Icon className="text-accent" />
          <h2 id={heading} className="wrap-anywhere line-clamp-2 min-w-0 flex-1 basis-48 font-semibold">
            {title}
          </h2>
          {origin}
        </div>
        <div className="flex flex-col gap-2 px-4 pt-3 empty:hidden">{children}</div>
        <fieldset
          key={step}
          disabled={busy}
          onClickCapture={ignoreRepeatClick}
          className="flex min-w-0 flex-wrap gap-2 px-4 py-3"
        >
          {buttons}
        </fieldset>
      </form>
    </div>
  );
}
