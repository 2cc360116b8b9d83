import clsx from "clsx";
import type { GitFile } from "@/api/types";
import { revealHidden } from "@/features/content/Code";
import { baseName } from "@/lib/format";

const STATES = {
  added: { letter: "A", look: "text-good" },
  modified: { letter: "M", look: "text-warn" },
  deleted: { letter: "D", look: "text-bad" },
  renamed: { letter: "R", look: "text-accent" },
  conflicted: { letter: "!", look: "text-bad" },
};

/** The name comes first, so that a narrow pane cuts off the folder. */
export function FileName({ file: { path, state } }: { file: GitFile }) {
  const name = baseName(path);
  return (
    <span title={path} className="flex min-w-0 flex-1 items-baseline gap-2">
      <span
        role="img"
        aria-label={state}
        className={clsx("w-2.5 shrink-0 text-center font-mono font-semibold text-xs", STATES[state].look)}
      >
        {STATES[state].letter}
      </span>
      <span className="truncate">
        <bdi className="mr-1">{revealHidden(name)}</bdi>{" "}
        <bdi className="font-normal text-muted text-xs">
          {revealHidden(path.slice(0, Math.max(0, path.lastIndexOf(name) - 1)))}
        </bdi>
      </span>
    </span>
  );
}
