import { FolderOpen, GitBranch } from "lucide-react";
import { useState } from "react";
import type { Project } from "@/api/types";
import { HostTag } from "@/features/hosts/HostTag";
import { useDefaultHost } from "@/features/hosts/queries";
import { AddProjectDialog, type Source } from "@/features/projects/AddProjectDialog";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Field";

interface Props {
  projects: Project[];
  chosen?: Project;
  onChoose: (id: string) => void;
}

export function ProjectChoice({ projects, chosen, onChoose }: Props) {
  const host = useDefaultHost();
  const [adding, setAdding] = useState<Source>();
  return (
    <div className="card divide-y">
      <div className="max-h-64 divide-y overflow-y-auto empty:hidden">
        {projects.map(({ id, name, folder, hostId }) => (
          <Choice
            key={id}
            name="project"
            className="px-4 py-2.5"
            checked={id === chosen?.id}
            onChange={() => onChoose(id)}
          >
            <span className="flex items-center justify-between gap-3">
              <span className="truncate font-medium">{name}</span>
              <HostTag hostId={hostId} />
            </span>
            <span className="block truncate font-mono text-muted text-xs">{folder}</span>
          </Choice>
        ))}
      </div>
      <div className="flex flex-wrap gap-2 px-4 py-3">
        <Button icon={FolderOpen} disabled={!host} onClick={() => setAdding("folder")}>
          Add a folder
        </Button>
        <Button icon={GitBranch} disabled={!host} onClick={() => setAdding("clone")}>
          Clone from URL
        </Button>
      </div>
      {adding && host && (
        <AddProjectDialog hostId={host.id} source={adding} onAdded={onChoose} onClose={() => setAdding(undefined)} />
      )}
    </div>
  );
}
