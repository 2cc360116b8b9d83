import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import type { Agent } from "@/api/types";
import { useOfferedVariables } from "@/features/hosts/queries";
import { Button, IconButton } from "@/ui/Button";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { FieldGroup, Input, TextArea, TextField } from "@/ui/Field";
import { Callout } from "@/ui/States";
import {
  type AgentForm,
  bodyOf,
  formOf,
  isHermes,
  needsValuesAgain,
  repeatedName,
  usualName,
  type Variable,
} from "./form";
import { HarnessChoice } from "./HarnessChoice";
import { PassEnv } from "./PassEnv";
import { createAgent, updateAgent } from "./queries";

interface VariablesProps {
  variables: Variable[];
  again: boolean;
  onChange: (variables: Variable[]) => void;
}

function Variables({ variables, again, onChange }: VariablesProps) {
  const change = (key: number, part: Partial<Variable>) =>
    onChange(variables.map((variable) => (variable.key === key ? { ...variable, ...part } : variable)));
  const add = () =>
    onChange([...variables, { key: (variables.at(-1)?.key ?? 0) + 1, name: "", value: "", stored: false }]);
  return (
    <FieldGroup label="Environment" hint="Values are stored encrypted, and never shown again.">
      {variables.map(({ key, name, value, stored }) => (
        <div key={key} className="flex gap-1.5">
          <Input
            literal
            aria-label="Variable name"
            placeholder="NAME"
            readOnly={stored}
            required={Boolean(value)}
            value={name}
            onValue={(name) => change(key, { name })}
          />
          <Input
            literal
            type="password"
            autoComplete="new-password"
            aria-label={`Value of ${name || "the variable"}`}
            placeholder={stored ? (again ? "Enter it again" : "Unchanged") : "Value"}
            required={stored && again}
            value={value}
            onValue={(value) => change(key, { value })}
          />
          <IconButton
            icon={X}
            label={`Remove ${name || "the variable"}`}
            onClick={() => onChange(variables.filter((other) => other.key !== key))}
          />
        </div>
      ))}
      <Button small icon={Plus} className="self-start" onClick={add}>
        Add variable
      </Button>
    </FieldGroup>
  );
}

interface Props {
  agent?: Agent;
  onSaved?: (agent: Agent) => void;
  onClose: () => void;
}

export function AgentDialog({ agent, onSaved, onClose }: Props) {
  const [form, setForm] = useState(() => formOf(agent));
  const change = (part: Partial<AgentForm>) => setForm({ ...form, ...part });
  const offered = useOfferedVariables();
  const again = needsValuesAgain(form, agent);
  const repeated = repeatedName(form);
  const save = useMutation({
    mutationFn: () => {
      const { keepEnv, ...body } = bodyOf(form, agent);
      return agent ? updateAgent(agent.id, { ...body, keepEnv }) : createAgent({ ...body, harness: form.harness });
    },
    onSuccess: (saved) => {
      onSaved?.(saved);
      onClose();
    },
    meta: { inline: true },
  });
  const isAcp = form.harness === "acp";
  return (
    <Dialog title={agent ? "Edit agent" : "New agent"} onClose={onClose}>
      <DialogForm action="Save" disabled={Boolean(repeated)} progress={save} onSubmit={save.mutate} onClose={onClose}>
        <TextField label="Name" placeholder={usualName(form)} value={form.name} onValue={(name) => change({ name })} />
        {!agent && <HarnessChoice form={form} onChange={change} />}
        {isHermes(form) && (
          <Callout tone="warn">
            Hermes cannot be made to ask before it acts. It works only in chats to which you give Full access.
          </Callout>
        )}
        <TextField
          literal
          label="Executable"
          hint={
            isAcp
              ? "Any program that speaks the Agent Client Protocol."
              : "Leave it empty for the one that Wardroom found."
          }
          required={isAcp || Boolean(form.args.trim())}
          value={form.executable}
          onValue={(executable) => change({ executable })}
        />
        {(form.executable || form.args) && (
          <FieldGroup label="Arguments" hint="One on each line, without quotes.">
            <TextArea
              aria-label="Arguments"
              autoCapitalize="none"
              spellCheck={false}
              className="input py-1.5 font-mono text-xs"
              value={form.args}
              onChange={(event) => change({ args: event.target.value })}
            />
          </FieldGroup>
        )}
        <Variables variables={form.variables} again={again} onChange={(variables) => change({ variables })} />
        {again && form.variables.some(({ stored, value }) => stored && !value) && (
          <Callout tone="warn">This change could alter where the stored values go, so enter them again.</Callout>
        )}
        {repeated && <Callout tone="bad">{repeated} is listed twice.</Callout>}
        {offered.length + form.passEnv.length > 0 && (
          <FieldGroup label="Pass on from the host" hint="The CLI gets these only if you pick them.">
            <PassEnv offered={offered} passed={form.passEnv} onChange={(passEnv) => change({ passEnv })} />
          </FieldGroup>
        )}
      </DialogForm>
    </Dialog>
  );
}
