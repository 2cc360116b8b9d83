import { useEffect, useRef, useState } from "react";
import type { Chat, GitChanges } from "@/api/types";
import { LineCounts } from "@/features/content/LineCounts";
import { usePaneFocused } from "@/features/workspace/pane";
import { counted } from "@/lib/format";
import { useStore } from "@/lib/store";
import { useKept } from "@/lib/useKept";
import { Input } from "@/ui/Field";
import { FileDiff } from "./FileDiff";
import { FileList } from "./FileList";
import { type Comparison, totals } from "./queries";
import type { Review } from "./useReview";

/** Fewer are quicker to read than to filter. */
const FILTER_FROM = 15;

interface Props {
  chat: Chat;
  comparison: Comparison;
  changes: GitChanges;
  review: Review;
}

/** The changed files, beside or above the diff of the chosen one. */
export function Files({ chat, comparison, changes: { files: all, more }, review }: Props) {
  const [chosen, choose] = useKept<string | undefined>(`changes ${chat.id} ${comparison.to}`, undefined);
  const [filter, setFilter] = useState("");
  const filters = all.length >= FILTER_FROM;
  const wanted = filters ? filter.trim().toLowerCase() : "";
  const files = all.filter(({ path }) => path.toLowerCase().includes(wanted));
  const at = Math.max(
    0,
    files.findIndex(({ path }) => path === chosen),
  );
  const file = files[at];
  const go = (index: number) => choose(files[Math.max(0, Math.min(files.length - 1, index))]?.path);
  const commented = new Set(useStore(review.comments).map(({ path }) => path));

  const box = useRef<HTMLDivElement>(null);
  const focused = usePaneFocused();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the diff comes later than its pane's focus
  useEffect(() => {
    if (focused && !document.activeElement?.closest("[role=dialog], [role=tablist]")) box.current?.focus();
  }, []);
  // A file that appears above it must not take its place.
  useEffect(() => {
    if (file && file.path !== chosen) choose(file.path);
  });

  return (
    <div className="flex min-h-0 flex-1 @3xl:flex-row flex-col">
      <div className="flex @3xl:max-h-none max-h-[32%] @3xl:w-64 shrink-0 flex-col @3xl:border-r border-b @3xl:border-b-0">
        <div className="flex h-9 shrink-0 items-center justify-between gap-2 border-b px-3 text-muted text-xs">
          {more > 0
            ? `${all.length.toLocaleString("en")} of ${counted(all.length + more, "file")}`
            : counted(all.length, "file")}
          <LineCounts {...totals(all)} />
        </div>
        {filters && (
          <div className="px-1 pt-1">
            <Input
              type="search"
              aria-label="Filter files"
              placeholder="Filter files"
              value={filter}
              onValue={setFilter}
            />
          </div>
        )}
        {file && (
          <FileList files={files} at={at} commented={commented} onChoose={go} onEnter={() => box.current?.focus()} />
        )}
      </div>
      {file ? (
        <FileDiff
          chat={chat}
          comparison={comparison}
          file={file}
          next={files[at + 1]}
          review={review}
          box={box}
          onStep={(step) => go(at + step)}
        />
      ) : (
        <p className="m-auto p-6 text-muted">No changed file matches.</p>
      )}
    </div>
  );
}
