import clsx from "clsx";
import { MessageSquarePlus } from "lucide-react";
import { LINES } from "@/features/content/Diff";
import type { DiffLine } from "@/features/content/hunks";
import { whichLines } from "./comments";
import type { Piece } from "./paint";

interface Props {
  line: DiffLine;
  pieces: Piece[];
  /** Which of its numbers it shows. */
  columns: ("old" | "new")[];
  selected: boolean;
  onPoint: (extend: boolean) => void;
  onComment: (extend: boolean) => void;
}

/** One line of a diff, whose numbers are the button that comments on it. */
export function DiffCell({ line, pieces, columns, selected, onPoint, onComment }: Props) {
  if (line.kind === "note") return <div className="min-w-0 bg-sunken px-3 text-center text-muted">{line.text}</div>;
  const look = LINES[line.kind];
  const numbers =
    line.kind === "removed" ? { old: line.number, new: undefined } : { old: line.before, new: line.number };
  return (
    <div
      className={clsx("group/line relative flex min-w-0", look.row)}
      onPointerDown={(event) => onPoint(event.shiftKey)}
    >
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Comment on ${whichLines([line])}`}
        className="flex shrink-0 select-none items-start text-muted hover:text-ink"
        onPointerDown={(event) => event.stopPropagation()}
        onClick={(event) => onComment(event.shiftKey)}
      >
        {columns.map((column) => (
          <span
            key={column}
            data-number={numbers[column]}
            className="w-(--digits) text-right before:content-[attr(data-number)]"
          />
        ))}
        <span className={clsx("grid h-5 w-6 place-items-center", look.mark)}>
          <span className="group-hover/line:hidden">{look.sign}</span>
          <MessageSquarePlus className="hidden size-3.5 text-accent group-hover/line:block" />
        </span>
      </button>
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3 [tab-size:4]">
        {pieces.map(({ text, className, marked }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a piece has no identity but its place
          <span key={index} className={clsx(className, marked && (line.kind === "added" ? "bg-good/12" : "bg-bad/12"))}>
            {text}
          </span>
        ))}
      </span>
      {selected && (
        <span className="pointer-events-none absolute inset-0 hidden border-accent border-l-2 bg-accent/8 group-focus-within/diff:block" />
      )}
    </div>
  );
}
