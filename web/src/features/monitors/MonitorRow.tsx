import { Link } from "@tanstack/react-router";
import type { Monitor } from "@/api/types";
import { Gist } from "@/features/content/Gist";
import { useProject } from "@/features/projects/queries";
import { Time } from "@/ui/Time";
import { MonitorBadge, NextRun, Trouble } from "./Standing";
import { ScheduleWords } from "./schedule/ScheduleWords";
import { isFailing } from "./words";

export function MonitorRow({ monitor }: { monitor: Monitor }) {
  const { id, name, projectId, schedule, lastVerdict } = monitor;
  const project = useProject(projectId);
  return (
    <li>
      <Link to="/monitors/$monitorId" params={{ monitorId: id }} className="row flex-col gap-0.5">
        <span className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          <MonitorBadge monitor={monitor} />
          <span className="ml-auto shrink-0 text-muted text-xs">
            <NextRun monitor={monitor} />
          </span>
        </span>
        <span className="truncate text-muted text-xs">
          <ScheduleWords schedule={schedule} />
          {project && ` · ${project.name}`}
        </span>
        {lastVerdict && !isFailing(monitor) && (
          <span className="flex items-baseline justify-between gap-3 text-muted">
            <span className="truncate">
              <Gist text={lastVerdict.summary} />
            </span>
            <Time at={lastVerdict.at} className="shrink-0 text-xs" />
          </span>
        )}
      </Link>
      <div className="px-4 pt-0.5 pb-3 empty:hidden">
        <Trouble monitor={monitor} />
      </div>
    </li>
  );
}
