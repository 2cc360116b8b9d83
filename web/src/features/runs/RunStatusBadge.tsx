import type { RunStatus } from "@/api/types";
import { Badge } from "@/ui/States";
import { RUN_STATUSES } from "./words";

export function RunStatusBadge({ status }: { status: RunStatus }) {
  const { label, tone } = RUN_STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}
