import { Link } from "@tanstack/react-router";
import { ArrowLeft } from "lucide-react";
import { useRun } from "./queries";
import { RunStatusBadge } from "./RunStatusBadge";

/** Above a run's chat. */
export function RunChatBar({ runId }: { runId: string }) {
  const run = useRun(runId).data;
  return (
    <div className="flex h-9 shrink-0 items-center gap-2 border-b bg-sunken px-4 text-xs md:px-5">
      <Link
        to="/runs/$runId"
        params={{ runId }}
        className="flex min-w-0 items-center gap-1.5 font-medium hover:underline"
      >
        <ArrowLeft className="size-3.5" />
        <span className="truncate">Back to the run{run && ` of ${run.monitorName}`}</span>
      </Link>
      {run && <RunStatusBadge status={run.status} />}
      <p className="ml-auto shrink-0 text-muted max-lg:hidden">
        Here the agent has no tools, and can only propose actions.
      </p>
    </div>
  );
}
