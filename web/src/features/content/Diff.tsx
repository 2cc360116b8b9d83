import clsx from "clsx";
import { FileMinus, FilePen, FilePlus } from "lucide-react";
import { useMemo, useState } from "react";
import type { FileChange } from "@/api/types";
import { counted } from "@/lib/format";
import { Button } from "@/ui/Button";
import { Highlighted, languageOf, revealHidden } from "./Code";
import { type DiffLine, diffLines } from "./hunks";
import { LineCounts } from "./LineCounts";

const FIRST_LINES = 60;
const MORE_LINES = 2000;

const FILES = {
  add: { icon: FilePlus, note: "new file" },
  update: { icon: FilePen, note: "" },
  delete: { icon: FileMinus, note: "deleted" },
};

export const LINES = {
  added: { sign: "+", row: "bg-good-soft", mark: "text-good" },
  removed: { sign: "−", row: "bg-bad-soft", mark: "text-bad" },
  same: { sign: "", row: "", mark: "" },
  note: { sign: "", row: "text-muted", mark: "" },
};

function Line({ line, language }: { line: DiffLine; language?: string }) {
  const look = LINES[line.kind];
  return (
    <div className={clsx("flex", look.row)}>
      <span className="w-10 shrink-0 select-none text-right text-muted">{line.number}</span>
      <span className={clsx("w-6 shrink-0 select-none text-center", look.mark)}>{look.sign}</span>
      <span className="wrap-anywhere min-h-5 min-w-0 whitespace-pre-wrap pr-3">
        <Highlighted code={line.text} language={line.kind === "note" ? undefined : language} />
      </span>
    </div>
  );
}

function FileDiff({ change, root }: { change: FileChange; root?: string }) {
  const lines = useMemo(() => diffLines(change.diff), [change.diff]);
  const [limit, setLimit] = useState(FIRST_LINES);
  const count = (kind: DiffLine["kind"]) => lines.filter((line) => line.kind === kind).length;
  const { icon: Icon, note } = FILES[change.kind];
  const path = root && change.path.startsWith(`${root}/`) ? change.path.slice(root.length + 1) : change.path;
  const language = languageOf(path);
  return (
    <figure className="overflow-hidden rounded-lg border bg-surface text-xs">
      <figcaption className="flex items-center gap-2 bg-sunken px-3 py-1.5">
        <Icon className="size-3.5 text-muted" />
        <span title={change.path} className="wrap-anywhere min-w-0 font-mono">
          {revealHidden(path)}
        </span>
        <span className="flex-1 whitespace-nowrap text-muted">{note}</span>
        <LineCounts added={count("added")} removed={count("removed")} />
      </figcaption>
      <div className="border-t font-mono leading-5 empty:hidden">
        {lines.slice(0, limit).map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
          <Line key={index} line={line} language={language} />
        ))}
      </div>
      {lines.length > limit && (
        <Button
          small
          look="ghost"
          className="w-full rounded-none border-t"
          onClick={() => setLimit(limit + MORE_LINES)}
        >
          Show more ({counted(lines.length - limit, "line")} left)
        </Button>
      )}
    </figure>
  );
}

/** @param root the project's folder, which is left out of the paths inside it */
export function Diffs({ changes, root }: { changes: FileChange[]; root?: string }) {
  // biome-ignore lint/suspicious/noArrayIndexKey: one file can be changed twice, and the list never reorders
  return changes.map((change, index) => <FileDiff key={index} change={change} root={root} />);
}
