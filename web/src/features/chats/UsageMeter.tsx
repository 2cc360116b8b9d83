import type { Usage } from "@/api/types";
import { compact, counted, dollars } from "@/lib/format";

const NEARLY_FULL = 85;

function Context({ tokens, capacity }: { tokens: number; capacity?: number }) {
  if (!capacity) return <span title={`${counted(tokens, "token")} in the context`}>{compact(tokens)} tokens</span>;
  const percent = Math.min(100, (100 * tokens) / capacity);
  const label = `${compact(tokens)} of ${compact(capacity)} tokens of context used`;
  return (
    <span title={label} className="flex items-center gap-1.5">
      <svg
        role="img"
        aria-label={label}
        viewBox="0 0 16 16"
        fill="none"
        strokeWidth={2.5}
        className="size-3.5 -rotate-90"
      >
        <circle cx={8} cy={8} r={6.5} className="stroke-line-strong" />
        <circle
          cx={8}
          cy={8}
          r={6.5}
          pathLength={100}
          strokeDasharray={`${percent} 100`}
          className={percent >= NEARLY_FULL ? "stroke-warn" : "stroke-accent"}
        />
      </svg>
      {percent > 0 && percent < 1 ? "<1" : Math.round(percent)}%
    </span>
  );
}

/** Shows only the figures that the harness reported. */
export function UsageMeter({ usage: { contextTokens, contextWindow, costUsd } }: { usage: Usage }) {
  return (
    <div className="ml-auto flex shrink-0 items-center gap-3 text-muted text-xs tabular-nums">
      {contextTokens !== undefined && <Context tokens={contextTokens} capacity={contextWindow} />}
      {costUsd !== undefined && (
        <span title={`$${costUsd.toFixed(4)}, as the harness reported it`}>{dollars(costUsd)}</span>
      )}
    </div>
  );
}
