import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Dialog, DialogForm } from "./Dialog";
import { TextField } from "./Field";

interface ConfirmProps {
  title: string;
  action: string;
  run: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ title, action, run, onClose, children }: ConfirmProps) {
  const progress = useMutation({ mutationFn: () => run(), onSuccess: onClose, meta: { inline: true } });
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm danger action={action} progress={progress} onSubmit={progress.mutate} onClose={onClose}>
        <p className="wrap-anywhere text-muted">{children}</p>
      </DialogForm>
    </Dialog>
  );
}

interface RenameProps {
  title: string;
  action?: string;
  current: string;
  run: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function RenameDialog({ title, action = "Rename", current, run, onClose }: RenameProps) {
  const [name, setName] = useState(current);
  const progress = useMutation({ mutationFn: () => run(name.trim()), onSuccess: onClose, meta: { inline: true } });
  return (
    <Dialog title={title} onClose={onClose}>
      <DialogForm
        action={action}
        disabled={!name.trim()}
        progress={progress}
        onSubmit={progress.mutate}
        onClose={onClose}
      >
        <TextField label="Name" value={name} onValue={setName} onFocus={(event) => event.target.select()} />
      </DialogForm>
    </Dialog>
  );
}
