import { Link } from "@tanstack/react-router";
import { Time } from "@/ui/Time";

interface Props {
  monitorId: string;
  monitorName: string;
  runId?: string;
  at: string;
}

/** The monitor and the run that something came from. */
export function RunOrigin({ monitorId, monitorName, runId, at }: Props) {
  return (
    <p className="flex min-w-0 gap-1 text-muted text-xs">
      <Link to="/monitors/$monitorId" params={{ monitorId }} className="quiet-link max-w-48 truncate">
        {monitorName}
      </Link>
      ·
      {runId && (
        <>
          <Link to="/runs/$runId" params={{ runId }} className="quiet-link shrink-0">
            its run
          </Link>
          ·
        </>
      )}
      <Time at={at} className="shrink-0" />
    </p>
  );
}
