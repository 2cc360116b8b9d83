import { useParams } from "@tanstack/react-router";
import { Markdown } from "@/features/content/Markdown";
import { Page } from "@/features/shell/Page";
import { Loaded } from "@/ui/States";
import { useRun } from "./queries";
import { RunStatusBadge } from "./RunStatusBadge";

export function RunPage() {
  const query = useRun(useParams({ from: "/app/runs/$runId" }).runId);
  return (
    <Page
      title={query.data?.monitorName ?? "Run"}
      actions={query.data && <RunStatusBadge status={query.data.status} />}
    >
      <Loaded query={query} label="the run">
        {(run) => <Markdown text={run.summary} />}
      </Loaded>
    </Page>
  );
}
