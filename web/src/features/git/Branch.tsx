import { ArrowDown, ArrowUp, GitBranch, GitCommitHorizontal } from "lucide-react";
import type { GitHead } from "@/api/types";

export const shortId = (commit = "") => commit.slice(0, 7);

export const branchName = (head: GitHead) => head.branch ?? `Detached at ${shortId(head.commit)}`;

export const distances = ({ ahead, behind, upstream }: GitHead) =>
  [
    { icon: ArrowUp, count: ahead, words: `${ahead} ahead of ${upstream}` },
    { icon: ArrowDown, count: behind, words: `${behind} behind ${upstream}` },
  ].filter(({ count }) => count > 0);

/** @param className of all but the icon */
export function Branch({ head, className = "flex" }: { head: GitHead; className?: string }) {
  const Icon = head.branch ? GitBranch : GitCommitHorizontal;
  return (
    <>
      <Icon className="size-3.5 text-muted" />
      <span className={`min-w-0 items-center gap-1.5 ${className}`}>
        <span className="truncate">{branchName(head)}</span>
        {distances(head).map(({ icon: Arrow, count, words }) => (
          <span
            key={words}
            role="img"
            aria-label={words}
            title={words}
            className="flex items-center text-muted text-xs tabular-nums"
          >
            <Arrow className="size-3" />
            {count}
          </span>
        ))}
      </span>
    </>
  );
}
