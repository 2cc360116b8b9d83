import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { TurnChanges } from "@/api/types";
import { counted } from "@/lib/format";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { Callout } from "@/ui/States";
import { toggleTurn } from "./queries";

export interface TurnProps {
  chatId: string;
  itemId: string;
  changes: TurnChanges;
}

export function UndoDialog({ chatId, itemId, changes: latest, onClose }: TurnProps & { onClose: () => void }) {
  // Otherwise a press on another device would turn this one into its opposite.
  const [changes] = useState(latest);
  const { undone, files, paths, unnamed, leftOut, shared } = changes;
  const verb = undone ? "Redo" : "Undo";
  const progress = useMutation({
    mutationFn: () => toggleTurn(chatId, itemId, changes),
    onSuccess: onClose,
    meta: { inline: true },
  });
  return (
    <Dialog title={`${verb} this turn's changes?`} onClose={onClose}>
      <DialogForm action={verb} progress={progress} onSubmit={progress.mutate} onClose={onClose}>
        <p className="text-muted">
          Later edits stay, and so do commits, branches and what you have staged. The agent is told with your next
          message.
          {!undone && " You can redo it."}
        </p>
        <ul aria-label="Files" className="wrap-anywhere rounded-lg bg-sunken px-3 py-2 font-mono text-xs leading-5">
          {paths.map((path) => (
            <li key={path}>{path}</li>
          ))}
          {files > paths.length && <li className="font-sans text-muted">and {files - paths.length} more</li>}
        </ul>
        {shared && (
          <Callout tone="warn">
            Another chat worked in this folder at the same time, so some of this may be its work.
          </Callout>
        )}
        {unnamed > 0 && (
          <p className="text-muted">
            {counted(unnamed, "file")} changed without the agent's editing tools. Wardroom cannot tell its commands from
            an edit that you made during the turn.
          </p>
        )}
        {leftOut > 0 && (
          <p className="text-muted">
            {counted(leftOut, "other changed file")} will be left alone: not the agent's, too large, private, or not
            stored by git.
          </p>
        )}
      </DialogForm>
    </Dialog>
  );
}
