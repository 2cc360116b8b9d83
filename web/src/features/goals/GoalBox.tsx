import clsx from "clsx";
import { Pencil, Play, Target, X } from "lucide-react";
import { useState } from "react";
import type { Chat, Goal } from "@/api/types";
import { compact, counted } from "@/lib/format";
import { Button, IconButton } from "@/ui/Button";
import { ConfirmDialog } from "@/ui/prompts";
import { Badge, type Tone } from "@/ui/States";
import { GoalDialog } from "./GoalDialog";
import { clearGoal, useResumeGoal } from "./queries";

const STATUSES: Record<Goal["status"], [string, Tone]> = {
  active: ["Active", "accent"],
  paused: ["Paused", "quiet"],
  blocked: ["Blocked", "warn"],
  providerLimited: ["At the provider's limit", "warn"],
  overBudget: ["Budget used up", "bad"],
  complete: ["Complete", "good"],
};

function Tokens({ goal: { tokensUsed, tokenBudget, status } }: { goal: Goal }) {
  return (
    <div className="flex items-center gap-2 pr-2 text-muted text-xs tabular-nums">
      <span title={counted(tokensUsed, "token")}>
        {compact(tokensUsed)} {tokenBudget ? `of ${compact(tokenBudget)} tokens` : "tokens, no budget"}
      </span>
      {tokenBudget && (
        <div className="h-1 flex-1 rounded-full bg-selected">
          <div
            className={clsx("h-full rounded-full", status === "overBudget" ? "bg-bad-solid" : "bg-accent-solid")}
            style={{ width: `${Math.min(1, tokensUsed / tokenBudget) * 100}%` }}
          />
        </div>
      )}
    </div>
  );
}

function isResumable({ status, runtime }: Chat, goal: Goal) {
  if (goal.status === "overBudget" || goal.status === "complete") return false;
  // A harness that drives itself is idle for a moment between its turns.
  return goal.status !== "active" || (status === "idle" && !(goal.selfDriven && runtime === "live"));
}

export function GoalBox({ chat, goal }: { chat: Chat; goal: Goal }) {
  const [dialog, setDialog] = useState<"edit" | "clear">();
  const close = () => setDialog(undefined);
  const resume = useResumeGoal(chat.id);
  const [status, tone] = STATUSES[goal.status];
  return (
    <section aria-label="Goal" className="flex flex-col gap-1 rounded-xl border bg-sunken pr-1.5 pb-2 pl-3">
      <div className="flex h-9 items-center gap-2 text-xs">
        <Target className="size-3.5 text-muted" />
        <b className="font-medium">Goal</b>
        <Badge tone={tone}>{status}</Badge>
        {!chat.archived && (
          <div className="ml-auto flex items-center gap-1">
            {isResumable(chat, goal) && (
              <Button small icon={Play} busy={resume.isPending} onClick={() => resume.mutate()}>
                Carry on
              </Button>
            )}
            {goal.status === "overBudget" ? (
              <Button small onClick={() => setDialog("edit")}>
                Raise budget
              </Button>
            ) : (
              <IconButton small icon={Pencil} label="Edit goal" onClick={() => setDialog("edit")} />
            )}
            <IconButton small icon={X} label="Clear goal" onClick={() => setDialog("clear")} />
          </div>
        )}
      </div>
      <p title={goal.objective} className="wrap-anywhere -mt-1.5 line-clamp-2 pr-2">
        {goal.objective}
      </p>
      <Tokens goal={goal} />
      {dialog === "edit" && <GoalDialog chat={chat} onClose={close} />}
      {dialog === "clear" && (
        <ConfirmDialog title="Clear this goal?" action="Clear" run={() => clearGoal(chat.id)} onClose={close}>
          Its budget goes with it, and messages that wait for the budget are sent.
        </ConfirmDialog>
      )}
    </section>
  );
}
