import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Budget } from "@/api/types";
import { browserZone } from "@/lib/format";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { FieldGroup, Segmented, TextField } from "@/ui/Field";
import { SelectField } from "@/ui/Select";
import { parseAmount, UNITS, unitIn } from "./amounts";
import { saveBudget } from "./queries";
import { scopeId, useScopes } from "./scopes";

type Period = Budget["cap"]["period"];

const PERIODS: Record<Period, string> = { day: "Daily", month: "Monthly" };

const HINTS = {
  usd: "In US dollars, as the agent's CLI reports them. Codex reports none: cap it in tokens.",
  tokens: "Input and output, without cached input. Such as 500k or 2M.",
};

/** Edits the budget, or adds one if there is none. */
export function BudgetDialog({ budget, onClose }: { budget?: Budget; onClose: () => void }) {
  const scopes = useScopes();
  const cap = budget?.cap;
  const [scope, setScope] = useState(cap ? scopeId(cap) : "");
  const [period, setPeriod] = useState<Period>(cap?.period ?? "day");
  const [picked, setUnit] = useState(cap?.unit ?? "tokens");
  const [typed, setTyped] = useState(cap ? `${cap.limit}` : "");
  // "$25" must never become 25 tokens.
  const unit = unitIn(typed) ?? picked;
  const chosen = scopes.find(({ value }) => value === scope);
  const save = useMutation({
    mutationFn: async () => {
      const limit = parseAmount(typed);
      if (!limit) throw new Error("The limit must be a number above 0, such as 25 or 500k.");
      if (!chosen) throw new Error("What this budget was for is gone. Choose what it is for.");
      const name = `${chosen.label.slice(0, 180)}, ${PERIODS[period].toLowerCase()}`;
      await saveBudget(budget?.id, { ...chosen.scope, name, period, unit, limit, zone: cap?.zone ?? browserZone() });
    },
    onSuccess: onClose,
    meta: { inline: true },
  });
  return (
    <Dialog title={budget ? "Edit budget" : "Add a budget"} onClose={onClose}>
      <DialogForm
        action={budget ? "Save" : "Add budget"}
        disabled={!typed.trim()}
        progress={save}
        onSubmit={save.mutate}
        onClose={onClose}
      >
        <SelectField label="For" value={scope} options={scopes} onValue={setScope} />
        <div className="flex flex-wrap gap-4">
          <FieldGroup label="Period">
            <Segmented label="Period" options={PERIODS} value={period} onValue={setPeriod} />
          </FieldGroup>
          <FieldGroup label="Counts">
            <Segmented label="Counts" options={UNITS} value={unit} onValue={setUnit} />
          </FieldGroup>
        </div>
        <TextField label="Limit" hint={HINTS[unit]} value={typed} onValue={setTyped} />
      </DialogForm>
    </Dialog>
  );
}
