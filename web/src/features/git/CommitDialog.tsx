import { useState } from "react";
import stripAnsi from "strip-ansi";
import { Virtualizer } from "virtua";
import { api, byId, call } from "@/api/client";
import type { Chat, GitChanges, GitFile, GitHead } from "@/api/types";
import { Output } from "@/features/content/Code";
import { counted } from "@/lib/format";
import { useKept } from "@/lib/useKept";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { Choice, Labelled, TextArea } from "@/ui/Field";
import { Callout } from "@/ui/States";
import { FileName } from "./FileName";
import { useGitAction } from "./queries";

const committable = (file: GitFile) => file.state !== "conflicted" && file.type !== "repository";

interface Props {
  chat: Chat;
  changes: GitChanges;
  onDone: (head: GitHead) => void;
  onClose: () => void;
}

export function CommitDialog({ chat, changes: { files, head, more }, onDone, onClose }: Props) {
  const [message, setMessage] = useKept(`commit ${chat.id}`, "");
  const offered = files.filter(committable);
  const everything = () => new Set(offered.map(({ path }) => path));
  // A file that changes for the first time while this is open is not chosen unseen.
  const [ticked, setTicked] = useState(everything);
  const chosen = offered.filter(({ path }) => ticked.has(path));
  const toggle = (path: string) =>
    setTicked(ticked.has(path) ? new Set([...ticked].filter((other) => other !== path)) : new Set(ticked).add(path));
  const commit = useGitAction(chat, async () => {
    const paths = chosen.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
    const after = await call(api.POST("/chats/{id}/git/commit", { ...byId(chat.id), body: { message, paths } }));
    setMessage("");
    onDone(after);
    onClose();
  });
  const ready = chosen.length > 0 && !!message.trim() && !commit.isPending;
  const [sentence, ...complaint] = stripAnsi(commit.error?.message ?? "").split("\n\n");

  return (
    <Dialog title={head?.branch ? `Commit to ${head.branch}` : "Commit"} onClose={onClose}>
      <DialogForm
        action={`Commit ${counted(chosen.length, "file")}`}
        disabled={!ready}
        progress={{ isPending: commit.isPending, error: commit.error && new Error(sentence) }}
        onSubmit={() => ready && commit.mutate()}
        onClose={onClose}
      >
        <Labelled label="Commit message">
          {(control) => (
            <TextArea
              {...control}
              required
              className="input min-h-20"
              value={message}
              onChange={(event) => setMessage(event.target.value)}
              onKeyDown={(event) =>
                event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.form?.requestSubmit()
              }
            />
          )}
        </Labelled>
        <div className="rounded-lg border">
          <Choice
            type="checkbox"
            className="border-b px-3 py-1.5 font-medium"
            checked={chosen.length === offered.length}
            onChange={(event) => setTicked(event.target.checked ? everything() : new Set())}
          >
            {more > 0 ? "All listed files" : "All files"}
          </Choice>
          <div style={{ height: `${Math.min(files.length, 7.5) * 1.75}rem` }} className="my-1 overflow-y-auto">
            <Virtualizer data={files}>
              {(file) => (
                <Choice
                  key={file.path}
                  type="checkbox"
                  className="h-7 px-3 py-1"
                  disabled={!committable(file)}
                  checked={committable(file) && ticked.has(file.path)}
                  onChange={() => toggle(file.path)}
                >
                  <FileName file={file} />
                </Choice>
              )}
            </Virtualizer>
          </div>
        </div>
        {chat.status !== "idle" && (
          <Callout tone="warn">The agent is still at work. Files are committed as they are at that moment.</Callout>
        )}
        {complaint.length > 0 && <Output text={complaint.join("\n\n")} />}
      </DialogForm>
    </Dialog>
  );
}
