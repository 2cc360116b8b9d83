import { Link } from "@tanstack/react-router";
import { ChevronRight, Folder, Plus } from "lucide-react";
import { addProject } from "@/features/commands/dialogs";
import { HostTag } from "@/features/hosts/HostTag";
import { useDefaultHost } from "@/features/hosts/queries";
import { Section } from "@/features/shell/Page";
import { Button } from "@/ui/Button";
import { Loaded } from "@/ui/States";
import { useProjects } from "./queries";

export function ProjectList() {
  const host = useDefaultHost();
  const add = (
    <Button small icon={Plus} disabled={!host} onClick={() => host && addProject(host.id)}>
      New project
    </Button>
  );
  return (
    <Section title="Projects" hint="A project is a folder with its chats, rules and memory." action={add}>
      <Loaded query={useProjects()} label="projects">
        {(projects) => (
          <ul className="card divide-y overflow-hidden">
            {projects.map(({ id, name, folder, hostId }) => (
              <li key={id}>
                <Link
                  data-row
                  to="/settings/projects/$projectId"
                  params={{ projectId: id }}
                  className="row items-center gap-3"
                >
                  <Folder className="text-muted" />
                  <span className="min-w-0 flex-1">
                    <span className="block truncate font-medium">{name}</span>
                    <span className="block truncate text-muted text-xs">{folder}</span>
                  </span>
                  <HostTag hostId={hostId} className="max-w-28" />
                  <ChevronRight className="text-muted" />
                </Link>
              </li>
            ))}
            {projects.length === 0 && (
              <li className="p-4 text-muted">None yet. Add a folder, or clone a repository.</li>
            )}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
