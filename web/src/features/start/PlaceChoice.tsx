import { useState } from "react";
import type { Project } from "@/api/types";
import { useHosts } from "@/features/hosts/queries";
import { FolderDialog } from "@/features/projects/FolderDialog";
import { folderOn } from "@/features/projects/queries";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Field";
import { Badge } from "@/ui/States";

interface Props {
  project: Project;
  hostId?: string;
  onChoose: (hostId: string) => void;
}

/** Each host, with the project's folder there. */
export function PlaceChoice({ project, hostId, onChoose }: Props) {
  const hosts = useHosts().data ?? [];
  const [choosing, setChoosing] = useState<string>();
  return (
    <div className="card max-h-64 divide-y overflow-y-auto">
      {hosts.map(({ id, name, online }) => {
        const folder = folderOn(project, id);
        return (
          <div key={id} className="flex items-center gap-3 pr-4">
            <Choice
              name="place"
              className="flex-1 py-2.5 pl-4"
              disabled={!folder}
              checked={id === hostId}
              onChange={() => onChoose(id)}
            >
              <span className="flex items-center gap-2">
                <span className="truncate font-medium">{name}</span>
                {!online && <Badge tone="warn">Offline</Badge>}
              </span>
              <span className="block truncate text-muted text-xs">{folder ? <code>{folder}</code> : "No folder"}</span>
            </Choice>
            {!folder && (
              <Button
                small
                aria-label={`Choose a folder on ${name}`}
                disabled={!online}
                onClick={() => setChoosing(id)}
              >
                Choose a folder
              </Button>
            )}
          </div>
        );
      })}
      {choosing && (
        <FolderDialog
          project={project}
          hostId={choosing}
          onSaved={() => onChoose(choosing)}
          onClose={() => setChoosing(undefined)}
        />
      )}
    </div>
  );
}
