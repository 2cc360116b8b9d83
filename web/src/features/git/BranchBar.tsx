import { ArrowDownToLine, ArrowUpFromLine, GitCommitHorizontal, GitPullRequestArrow, X } from "lucide-react";
import { useState } from "react";
import stripAnsi from "strip-ansi";
import { api, byId, call } from "@/api/client";
import type { Chat, GitChanges, GitHead } from "@/api/types";
import { useCommands } from "@/features/commands/registry";
import { usePaneFocused } from "@/features/workspace/pane";
import { Button, IconButton } from "@/ui/Button";
import { Badge, Callout } from "@/ui/States";
import { Branch, shortId } from "./Branch";
import { CommitDialog } from "./CommitDialog";
import { PullRequestDialog } from "./PullRequestDialog";
import { useGitAction } from "./queries";

/** For each action, why it cannot be taken now. */
function hindrances({ remote, branch, commit, upstream, ahead, trunk, operation }: GitHead, changed: boolean) {
  const fetch = !remote && "This repository has no remote";
  const publish = fetch || (!branch && "Switch to a branch first") || (!commit && "There is no commit yet");
  return {
    fetch,
    push: publish || (upstream === `${remote}/${branch}` && ahead === 0 && "There is nothing to push"),
    request: publish || (trunk && `Pull requests go into ${branch}. Switch to another branch first`),
    commit: (operation && `Finish the ${operation} first`) || (!changed && "There is nothing to commit"),
  };
}

/** The branch, and what can be done with it. */
export function BranchBar({ chat, changes, head }: { chat: Chat; changes: GitChanges; head: GitHead }) {
  const [dialog, setDialog] = useState<"commit" | "request">();
  const [news, setNews] = useState<{ text: string; failed?: boolean }>();
  const remote = useGitAction(chat, (verb: "push" | "fetch") =>
    call(api.POST(`/chats/{id}/git/${verb}`, byId(chat.id))),
  );
  const sync = (verb: "push" | "fetch", text: string) => {
    setNews(undefined);
    remote.mutate(verb, {
      onSuccess: () => setNews({ text }),
      onError: (error) => setNews({ text: stripAnsi(error.message), failed: true }),
    });
  };
  const why = hindrances(head, changes.files.length > 0);
  const actions = [
    { id: "fetch", title: "Fetch", icon: ArrowDownToLine, why: why.fetch, run: () => sync("fetch", "Fetched.") },
    {
      id: "push",
      title: "Push",
      icon: ArrowUpFromLine,
      why: why.push,
      run: () => sync("push", `Pushed to ${head.remote}/${head.branch}.`),
    },
    {
      id: "request",
      title: "Pull request",
      icon: GitPullRequestArrow,
      why: why.request,
      run: () => setDialog("request"),
    },
    { id: "commit", title: "Commit", icon: GitCommitHorizontal, why: why.commit, run: () => setDialog("commit") },
  ].map((action) => ({ ...action, disabled: !!action.why || remote.isPending }));
  useCommands(
    actions.map(({ id, why: _, ...action }) => ({ ...action, id: `changes.${id}`, group: "Changes", keywords: "git" })),
    usePaneFocused(),
  );
  const close = () => setDialog(undefined);

  return (
    <div className="shrink-0 border-b">
      <div className="flex items-center gap-1.5 py-2 pr-2 pl-3">
        <div
          title={head.upstream && `Tracks ${head.upstream}`}
          className="flex min-w-0 flex-1 items-center gap-1.5 font-medium"
        >
          <Branch head={head} />
          {head.operation && <Badge tone="warn">{head.operation} under way</Badge>}
        </div>
        {actions.map(({ id, title, icon, why, disabled, run }) => (
          <Button
            key={id}
            small
            icon={icon}
            look={id === "commit" ? "primary" : "plain"}
            title={why || title}
            disabled={disabled}
            busy={remote.isPending && remote.variables === id}
            onClick={run}
          >
            <span className={id === "commit" ? "" : "@max-lg:sr-only"}>{title}</span>
          </Button>
        ))}
      </div>
      {head.untrackedHidden && (
        <p className="px-3 pb-2 text-warn text-xs">
          New files are left out, as this repository's status.showUntrackedFiles asks.
        </p>
      )}
      {news && (
        <div className="max-h-48 overflow-y-auto px-2 pb-2">
          <Callout
            tone={news.failed ? "bad" : "quiet"}
            role={news.failed ? "alert" : "status"}
            action={<IconButton small icon={X} label="Dismiss" onClick={() => setNews(undefined)} />}
          >
            {news.text}
          </Callout>
        </div>
      )}
      {dialog === "commit" && (
        <CommitDialog
          chat={chat}
          changes={changes}
          onClose={close}
          onDone={({ commit, subject }) => setNews({ text: `Committed ${shortId(commit)}: ${subject}` })}
        />
      )}
      {dialog === "request" && (
        <PullRequestDialog chat={chat} head={head} uncommitted={changes.files.length + changes.more} onClose={close} />
      )}
    </div>
  );
}
