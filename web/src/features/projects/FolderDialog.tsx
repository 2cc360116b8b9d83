import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Project } from "@/api/types";
import { FolderPicker } from "@/features/hosts/FolderPicker";
import { useHost, useSeveralHosts } from "@/features/hosts/queries";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { folderOn, setFolder } from "./queries";

interface Props {
  project: Project;
  hostId: string;
  onSaved?: () => void;
  onClose: () => void;
}

/** Gives a project its folder on one host, or another one there. */
export function FolderDialog({ project, hostId, onSaved, onClose }: Props) {
  const [current] = useState(folderOn(project, hostId));
  const [path, setPath] = useState(current ?? "");
  const host = useHost(hostId);
  const title = useSeveralHosts() ? `${project.name} on ${host?.name}` : "Change the project’s folder";
  const save = useMutation({
    mutationFn: () => setFolder(project.id, hostId, path),
    onSuccess: () => {
      onSaved?.();
      onClose();
    },
    meta: { inline: true },
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm
        action={current ? "Change folder" : "Use this folder"}
        disabled={!path.trim()}
        progress={save}
        onSubmit={save.mutate}
        onClose={onClose}
      >
        <FolderPicker hostId={hostId} label="Folder" path={path} onPath={setPath} />
        <p className="text-muted">
          {current
            ? "No files are moved. Running turns are stopped, and the chats carry on there."
            : "No files are copied. Chats on this host work in the folder as it is."}
        </p>
      </DialogForm>
    </Dialog>
  );
}
