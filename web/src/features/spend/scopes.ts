import type { BudgetFields } from "@/api/types";
import { useAgents } from "@/features/agents/queries";
import { useMonitors } from "@/features/monitors/queries";
import { useProjects } from "@/features/projects/queries";

type Scope = Pick<BudgetFields, "projectId" | "agentId" | "monitorId">;

export const scopeId = (scope: Scope) => scope.monitorId ?? scope.agentId ?? scope.projectId ?? "";

/** All that a budget can be put on. */
export function useScopes(): { value: string; label: string; scope: Scope }[] {
  const of = (things: { id: string; name: string }[] | undefined, noun: string, field: keyof Scope) =>
    (things ?? []).map(({ id, name }) => ({ value: id, label: `${noun}: ${name}`, scope: { [field]: id } }));
  return [
    { value: "", label: "Everything", scope: {} },
    ...of(useProjects().data, "Project", "projectId"),
    ...of(useAgents().data, "Agent", "agentId"),
    ...of(useMonitors().data, "Monitor", "monitorId"),
  ];
}
