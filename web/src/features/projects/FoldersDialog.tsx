import { useMutation } from "@tanstack/react-query";
import { FolderInput, FolderMinus, Star } from "lucide-react";
import { useState } from "react";
import type { Project } from "@/api/types";
import { useHosts } from "@/features/hosts/queries";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { ActionMenu } from "@/ui/Menu";
import { Badge, Loaded, Problem } from "@/ui/States";
import { FolderDialog } from "./FolderDialog";
import { changeProject, folderOn, removeFolder } from "./queries";

export const FOLDERS_HINT = "A chat can start on any host that has a folder. Monitors run on the default.";

export function Folders({ project }: { project: Project }) {
  const hosts = useHosts();
  const [choosing, setChoosing] = useState<string>();
  const change = useMutation({ mutationFn: (run: () => Promise<void>) => run(), meta: { inline: true } });

  const actionsOn = (hostId: string) => {
    const move = { label: "Change folder", icon: FolderInput, run: () => setChoosing(hostId) };
    if (hostId === project.hostId) return [move];
    return [
      move,
      { label: "Make default", icon: Star, run: () => change.mutate(() => changeProject(project.id, { hostId })) },
      { label: "Remove", icon: FolderMinus, run: () => change.mutate(() => removeFolder(project.id, hostId)) },
    ];
  };

  return (
    <div className="flex flex-col gap-4">
      <Loaded query={hosts} label="hosts">
        {(all) => (
          <ul className="card divide-y">
            {all.map(({ id, name, online }) => {
              const folder = folderOn(project, id);
              return (
                <li key={id} aria-label={name} className="flex items-center gap-3 py-2 pr-2 pl-4">
                  <div className="min-w-0 flex-1">
                    <p className="flex items-center gap-2">
                      <span className="truncate font-medium">{name}</span>
                      {id === project.hostId && <Badge tone="accent">Default</Badge>}
                      {!online && <Badge tone="warn">Offline</Badge>}
                    </p>
                    <p className="wrap-anywhere text-muted text-xs">{folder ? <code>{folder}</code> : "No folder"}</p>
                  </div>
                  {folder ? (
                    <ActionMenu label={`Actions for the folder on ${name}`} actions={actionsOn(id)} />
                  ) : (
                    <Button small disabled={!online} onClick={() => setChoosing(id)}>
                      Choose a folder
                    </Button>
                  )}
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
      <Problem error={change.error} />
      {choosing && <FolderDialog project={project} hostId={choosing} onClose={() => setChoosing(undefined)} />}
    </div>
  );
}

export function FoldersDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  return (
    <Dialog title={`Folders of ${project.name}`} onClose={onClose}>
      <p className="mb-4 text-muted">{FOLDERS_HINT}</p>
      <Folders project={project} />
    </Dialog>
  );
}
