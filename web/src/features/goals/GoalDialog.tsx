import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Chat } from "@/api/types";
import { parseAmount } from "@/features/spend/amounts";
import { counted } from "@/lib/format";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { TextAreaField, TextField } from "@/ui/Field";
import { saveGoal } from "./queries";

function budgetOf(typed: string) {
  if (!typed.trim()) return undefined;
  const tokens = Math.round(parseAmount(typed.replace(/tokens?\s*$/i, "")) ?? 0);
  if (tokens < 1 || typed.includes("$")) throw new Error("The budget must be a number of tokens, such as 500k or 2M.");
  return tokens;
}

/** Edits the chat's goal, or sets one if there is none. */
export function GoalDialog({ chat: { id, goal }, onClose }: { chat: Chat; onClose: () => void }) {
  const [objective, setObjective] = useState(goal?.objective ?? "");
  const [budget, setBudget] = useState(`${goal?.tokenBudget ?? ""}`);
  const save = useMutation({
    mutationFn: async () => saveGoal(id, { objective, tokenBudget: budgetOf(budget) }),
    onSuccess: onClose,
    meta: { inline: true },
  });
  const used = goal ? ` It includes the ${counted(goal.tokensUsed, "token")} used so far.` : "";
  return (
    <Dialog title={goal ? "Edit goal" : "Set a goal"} onClose={onClose}>
      <DialogForm
        action={goal ? "Save" : "Set and start"}
        disabled={!objective.trim()}
        progress={save}
        onSubmit={save.mutate}
        onClose={onClose}
      >
        <TextAreaField
          label="Objective"
          hint="The agent starts on it at once. Say how it can tell that it is done."
          value={objective}
          onValue={setObjective}
        />
        <TextField
          label="Token budget"
          hint={`Optional, such as 500k or 2M. Work stops when it is used up.${used}`}
          value={budget}
          onValue={setBudget}
        />
      </DialogForm>
    </Dialog>
  );
}
