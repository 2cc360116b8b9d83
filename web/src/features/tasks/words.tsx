import type { Lane, Priority } from "@/api/types";
import { Badge } from "@/ui/States";

export const LANES: Record<Lane, string> = { user: "Needs you", agent: "Agent can handle", fyi: "FYI" };

export const PRIORITIES: Record<Priority, string> = { high: "High", normal: "Normal", low: "Low" };

/** Normal goes without saying. */
export function PriorityBadge({ priority }: { priority: Priority }) {
  if (priority === "normal") return null;
  return <Badge tone={priority === "high" ? "bad" : "quiet"}>{PRIORITIES[priority]}</Badge>;
}
