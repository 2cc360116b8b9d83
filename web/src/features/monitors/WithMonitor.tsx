import { Link } from "@tanstack/react-router";
import { Radar } from "lucide-react";
import type { ReactNode } from "react";
import { hasStatus } from "@/api/problem";
import type { Monitor } from "@/api/types";
import { Page } from "@/features/shell/Page";
import { Empty, Loading, Problem } from "@/ui/States";
import { useMonitor } from "./queries";

interface Props {
  id: string;
  /** Waits for a fetch that is under way, as a form filled from an old copy could restore a revoked grant. */
  fresh?: boolean;
  children: (monitor: Monitor) => ReactNode;
}

/** A page about one monitor, or else why there is none. */
export function WithMonitor({ id, fresh, children }: Props) {
  const { data, error, refetch, isFetching, isFetchedAfterMount } = useMonitor(id);
  const gone = hasStatus(error, 404);
  if (data && !gone && !(fresh && isFetching && !isFetchedAfterMount)) return children(data);
  return (
    <Page title="Monitor">
      {gone ? (
        <Empty icon={Radar} title="There is no such monitor">
          It may have been deleted.{" "}
          <Link to="/monitors" className="link">
            See all monitors
          </Link>
        </Empty>
      ) : error ? (
        <Problem error={error} retry={refetch} />
      ) : (
        <Loading label="Loading the monitor" />
      )}
    </Page>
  );
}
