import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Project } from "@/api/types";
import { FolderPicker } from "@/features/hosts/FolderPicker";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { changeProject } from "./queries";

export function MoveProjectDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const [folder, setFolder] = useState(project.folder);
  const move = useMutation({
    mutationFn: () => changeProject(project.id, { folder }),
    onSuccess: onClose,
    meta: { inline: true },
  });
  return (
    <Dialog title="Change the project’s folder" onClose={onClose}>
      <DialogForm
        action="Change folder"
        disabled={!folder.trim()}
        progress={move}
        onSubmit={move.mutate}
        onClose={onClose}
      >
        <FolderPicker hostId={project.hostId} label="Folder" path={folder} onPath={setFolder} />
        <p className="text-muted">No files are moved. Running turns are stopped, and the chats carry on there.</p>
      </DialogForm>
    </Dialog>
  );
}
