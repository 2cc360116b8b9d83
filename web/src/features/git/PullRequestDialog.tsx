import { useState } from "react";
import { api, byId, call } from "@/api/client";
import type { Chat, GitHead } from "@/api/types";
import { counted } from "@/lib/format";
import { useKept } from "@/lib/useKept";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { Choice, TextAreaField, TextField } from "@/ui/Field";
import { Callout } from "@/ui/States";
import { useGitAction } from "./queries";

const OUTCOMES = {
  created: "The pull request is open.",
  existing: "This branch already had a pull request, which now has its latest commits.",
  form: "The branch is pushed. The host has no gh that is signed in there, so finish in the browser.",
};

interface Props {
  chat: Chat;
  head: GitHead;
  uncommitted: number;
  onClose: () => void;
}

export function PullRequestDialog({ chat, head, uncommitted, onClose }: Props) {
  const [title, setTitle] = useState(head.subject ?? "");
  const [body, setBody] = useKept(`pull request ${chat.id} ${head.branch}`, "");
  const [draft, setDraft] = useState(false);
  const open = useGitAction(chat, () =>
    call(api.POST("/chats/{id}/git/pull-request", { ...byId(chat.id), body: { title, body, draft } })),
  );
  return (
    <Dialog title="Pull request" onClose={onClose}>
      {open.data ? (
        <p role="status" className="flex flex-col items-start gap-2">
          {OUTCOMES[open.data.outcome]}
          <a
            ref={(link) => link?.focus()}
            href={open.data.url}
            target="_blank"
            rel="noreferrer"
            className="link wrap-anywhere"
          >
            {open.data.url.split("?")[0]}
          </a>
        </p>
      ) : (
        <DialogForm action="Push and open" progress={open} onSubmit={() => open.mutate()} onClose={onClose}>
          <TextField
            label="Title"
            hint={`For ${head.branch}, which is pushed to ${head.remote} first.`}
            required
            maxLength={256}
            value={title}
            onValue={setTitle}
          />
          <TextAreaField label="Description" value={body} onValue={setBody} />
          <Choice type="checkbox" checked={draft} onChange={(event) => setDraft(event.target.checked)}>
            As a draft
          </Choice>
          {uncommitted > 0 && <Callout tone="warn">It leaves out {counted(uncommitted, "uncommitted file")}.</Callout>}
        </DialogForm>
      )}
    </Dialog>
  );
}
