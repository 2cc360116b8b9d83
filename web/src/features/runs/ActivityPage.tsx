import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Activity, ListFilter } from "lucide-react";
import type { RunStatus } from "@/api/types";
import { useMonitors } from "@/features/monitors/queries";
import { ProjectFilter } from "@/features/projects/ProjectFilter";
import { Page } from "@/features/shell/Page";
import { Select } from "@/ui/Select";
import { Empty } from "@/ui/States";
import { RunList } from "./RunList";
import { RUN_STATUSES } from "./words";

const STATUSES = Object.keys(RUN_STATUSES) as RunStatus[];

const STATUS_OPTIONS = [
  { value: "", label: "All but skipped" },
  { value: "any", label: "Any status" },
  ...STATUSES.map((value) => ({ value, label: RUN_STATUSES[value].label })),
];

function statusesFor(choice?: string) {
  if (choice === "any") return undefined;
  const chosen = STATUSES.find((status) => status === choice);
  return chosen ? [chosen] : STATUSES.filter((status) => status !== "skipped");
}

export function ActivityPage() {
  const search = useSearch({ from: "/app/activity" });
  const { project, monitor, status } = search;
  const navigate = useNavigate();
  const filter = (part: typeof search) => navigate({ to: "/activity", search: { ...search, ...part }, replace: true });
  const monitors = useMonitors().data?.filter(({ projectId }) => !project || projectId === project) ?? [];
  const empty =
    project || monitor || (status && status !== "any") ? (
      <Empty icon={ListFilter} title="No runs match">
        <Link to="/activity" search={{ status: "any" }} className="link">
          Show every run
        </Link>
      </Empty>
    ) : (
      <Empty icon={Activity} title="No runs yet">
        Each run of{" "}
        <Link to="/monitors" className="link">
          your monitors
        </Link>{" "}
        shows here as it happens.
      </Empty>
    );
  return (
    <Page title="Activity">
      <div className="-mb-3 grid grid-cols-2 gap-2 sm:grid-cols-[repeat(3,minmax(0,11rem))]">
        <ProjectFilter value={project} onValue={(project) => filter({ project, monitor: undefined })} />
        <Select
          label="Monitor"
          value={monitor ?? ""}
          options={[
            { value: "", label: "All monitors" },
            ...monitors.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onValue={(id) => filter({ monitor: id || undefined })}
        />
        <Select
          label="Status"
          className="max-sm:col-span-2"
          value={status ?? ""}
          options={STATUS_OPTIONS}
          onValue={(choice) => filter({ status: choice || undefined })}
        />
      </div>
      <RunList filter={{ projectId: project, monitorId: monitor, statuses: statusesFor(status) }} empty={empty} />
    </Page>
  );
}
