import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Memory } from "@/api/types";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { TextAreaField, TextField } from "@/ui/Field";
import { SelectField } from "@/ui/Select";
import { SHARED, saveMemory, scopeOf, useScopes } from "./queries";

interface Props {
  projectId: string;
  /** Absent to add one. */
  memory?: Memory;
  /** Where a new one goes at first. */
  scope?: string;
  onClose: () => void;
}

export function MemoryDialog({ projectId, memory, scope: offered = SHARED, onClose }: Props) {
  const [key, setKey] = useState(memory?.key ?? "");
  const [text, setText] = useState(memory?.text ?? "");
  const [scope, setScope] = useState(memory ? scopeOf(memory) : offered);
  const save = useMutation({
    mutationFn: () => saveMemory(memory?.id, { projectId, monitorId: scope === SHARED ? undefined : scope, key, text }),
    onSuccess: onClose,
    meta: { inline: true },
  });
  return (
    <Dialog title={memory ? "Edit memory" : "Add a memory"} onClose={onClose}>
      <DialogForm
        action={memory ? "Save" : "Add memory"}
        disabled={!key.trim() || !text.trim()}
        progress={save}
        onSubmit={save.mutate}
        onClose={onClose}
      >
        <TextField label="Name" hint="A few words. Each scope has one memory of a name." value={key} onValue={setKey} />
        <TextAreaField label="Fact" hint="No run rewrites what a person has written." value={text} onValue={setText} />
        <SelectField label="Known to" value={scope} options={useScopes(projectId)} onValue={setScope} />
      </DialogForm>
    </Dialog>
  );
}
