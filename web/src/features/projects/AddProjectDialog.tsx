import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { FolderPicker, inside } from "@/features/hosts/FolderPicker";
import { HostChoice } from "@/features/hosts/HostChoice";
import { cloneRepository, listFolders, useFolders } from "@/features/hosts/queries";
import { baseName } from "@/lib/format";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { Segmented, TextField } from "@/ui/Field";
import { createProject } from "./queries";

export type Source = "folder" | "clone";

const SOURCES = { folder: "Existing folder", clone: "Clone from URL" };

interface Props {
  hostId: string;
  source: Source;
  onAdded: (projectId: string) => void;
  onClose: () => void;
}

export function AddProjectDialog({ hostId: suggested, source: first, onAdded, onClose }: Props) {
  const [source, setSource] = useState(first);
  const [hostId, setHostId] = useState(suggested);
  const [typed, setTyped] = useState<string>();
  const start = useFolders(hostId);
  const opening = start.isPending || start.isPlaceholderData;
  const path = typed ?? (opening ? "" : inside(start.data?.path ?? "~"));
  const [url, setUrl] = useState("");
  const [name, setName] = useState("");
  // If only the project was refused, trying again must not clone again.
  const clones = useRef(new Map<string, string>());

  async function obtainFolder() {
    if (source === "folder") return (await listFolders(hostId, path.trim())).path;
    const key = `${hostId} ${url} ${path}`;
    const folder = clones.current.get(key) ?? (await cloneRepository(hostId, url.trim(), path.trim())).path;
    clones.current.set(key, folder);
    return folder;
  }

  const add = useMutation({
    mutationFn: async () => {
      const folder = await obtainFolder();
      return createProject(hostId, name.trim() || baseName(folder), folder);
    },
    onSuccess: (project) => {
      onAdded(project.id);
      onClose();
    },
    meta: { inline: true },
  });

  const cloning = source === "clone";
  return (
    <Dialog title="Add a project" onClose={onClose}>
      <DialogForm
        action={cloning ? "Clone and add" : "Add project"}
        progress={add}
        onSubmit={add.mutate}
        onClose={onClose}
      >
        <Segmented
          label="Source"
          options={SOURCES}
          value={source}
          onValue={(chosen) => {
            setSource(chosen);
            if (add.isError) add.reset();
          }}
        />
        <HostChoice
          hostId={hostId}
          onChoose={(id) => {
            setHostId(id);
            setTyped(undefined);
          }}
        />
        {cloning && (
          <TextField
            data-autofocus
            literal
            required
            label="Repository URL"
            placeholder="https://github.com/owner/repository"
            value={url}
            onValue={setUrl}
          />
        )}
        <FolderPicker
          readOnly={opening}
          key={hostId}
          hostId={hostId}
          label={cloning ? "Clone into" : "Folder"}
          path={path}
          onPath={setTyped}
        />
        <TextField label="Name" placeholder="The folder’s name" value={name} onValue={setName} />
        {cloning && add.isPending && (
          <p role="status" className="text-muted">
            Cloning. A large repository can take a few minutes.
          </p>
        )}
      </DialogForm>
    </Dialog>
  );
}
