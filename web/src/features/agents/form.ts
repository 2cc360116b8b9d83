import type { Agent, AgentChange, HarnessKind } from "@/api/types";

export const HARNESS_NAMES: Record<HarnessKind, string> = {
  claude: "Claude Code",
  codex: "Codex",
  opencode: "OpenCode",
  hermes: "Hermes",
  acp: "ACP",
};

export interface Variable {
  key: number;
  name: string;
  value: string;
  /** The server holds a value for it, which it never shows. */
  stored: boolean;
}

export interface AgentForm {
  name: string;
  harness: HarnessKind;
  /** The name of the preset that the command came from. */
  preset?: string;
  executable: string;
  /** One on each line, so that nothing needs quoting. */
  args: string;
  variables: Variable[];
  passEnv: string[];
}

export function formOf(agent?: Agent): AgentForm {
  const [executable = "", ...args] = agent?.command ?? [];
  return {
    name: agent?.name ?? "",
    harness: agent?.harness ?? "claude",
    executable,
    args: args.join("\n"),
    variables: agent?.envNames.map((name, key) => ({ key, name, value: "", stored: true })) ?? [],
    passEnv: agent?.passEnv ?? [],
  };
}

export const usualName = (form: AgentForm) => form.preset ?? HARNESS_NAMES[form.harness];

export const isHermes = ({ harness, executable }: AgentForm) =>
  harness === "hermes" || (harness === "acp" && /(^|\/)hermes(-acp)?$/.test(executable.trim()));

function commandOf(form: AgentForm, agent?: Agent): string[] {
  const saved = formOf(agent);
  // An argument saved through the API may hold what these fields cannot, such as a line break.
  if (agent && form.executable === saved.executable && form.args === saved.args) return agent.command;
  return [form.executable, ...form.args.split("\n")].map((part) => part.trim()).filter(Boolean);
}

const isKept = ({ stored, value }: Variable) => stored && !value;
const isBlank = ({ name, value }: Variable) => !name.trim() && !value;

/** A change to the command or any variable could send a stored secret somewhere else, so the server then keeps none. */
export function needsValuesAgain(form: AgentForm, agent?: Agent): boolean {
  if (!agent || !form.variables.some(({ stored }) => stored)) return false;
  const commandChanged = JSON.stringify(commandOf(form, agent)) !== JSON.stringify(agent.command);
  const dropped = form.variables.filter(({ stored }) => stored).length < agent.envNames.length;
  const passedChanged = form.passEnv.toSorted().join() !== agent.passEnv.toSorted().join();
  return (
    commandChanged ||
    dropped ||
    passedChanged ||
    form.variables.some((variable) => !isKept(variable) && !isBlank(variable))
  );
}

export function repeatedName({ variables }: AgentForm): string | undefined {
  const names = variables.map(({ name }) => name.trim());
  return names.find((name, index) => name && names.indexOf(name) < index);
}

export function bodyOf(form: AgentForm, agent?: Agent): AgentChange {
  const entered = form.variables.filter((variable) => !isKept(variable) && !isBlank(variable));
  return {
    name: form.name.trim() || usualName(form),
    command: commandOf(form, agent),
    env: Object.fromEntries(entered.map(({ name, value }) => [name.trim(), value])),
    keepEnv: form.variables.filter(isKept).map(({ name }) => name),
    passEnv: form.passEnv,
  };
}
