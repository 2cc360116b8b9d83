import type { Usage } from "@/api/types";
import { compact, counted, dollars, percentage } from "@/lib/format";
import { Ring } from "@/ui/Ring";

function Context({ usage: { contextTokens, contextWindow, tokens } }: { usage: Usage }) {
  if (contextTokens === undefined) {
    const label = "The agent has not reported the size of its context";
    return (
      <span title={label} className="flex items-center gap-1.5">
        <Ring label={label} className="size-3.5" />
        {tokens === undefined ? "No usage reported" : `${compact(tokens)} used`}
      </span>
    );
  }
  if (!contextWindow) {
    return <span title={`${counted(contextTokens, "token")} in the context`}>{compact(contextTokens)} tokens</span>;
  }
  const percent = Math.min(100, (100 * contextTokens) / contextWindow);
  const label = `${compact(contextTokens)} of ${compact(contextWindow)} tokens of context used`;
  return (
    <span title={label} className="flex items-center gap-1.5">
      <Ring percent={percent} label={label} className="size-3.5" />
      {percentage(percent)}
    </span>
  );
}

/** Shows only the figures that the harness reported. */
export function UsageMeter({ usage }: { usage: Usage }) {
  return (
    <div className="flex shrink-0 items-center gap-2.5 whitespace-nowrap text-muted text-xs tabular-nums @3xl:ml-auto">
      <Context usage={usage} />
      {usage.costUsd !== undefined && (
        <span title={`$${usage.costUsd.toFixed(4)}, as the harness reported it`}>{dollars(usage.costUsd)}</span>
      )}
    </div>
  );
}
