import type { Integration } from "@/api/types";
import { Badge } from "@/ui/States";

export function LiveBadge({ integration: { live } }: { integration: Integration }) {
  if (live === undefined) return <Badge>Not read yet</Badge>;
  return live ? <Badge tone="good">Live</Badge> : <Badge tone="bad">Failing</Badge>;
}
