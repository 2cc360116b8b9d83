import type { Terminal } from "@/api/types";

export function howItEnded({ status, linkLost }: NonNullable<Terminal["exit"]>) {
  if (linkLost) return "SSH link lost";
  return status ? `Ended with status ${status}` : "Ended";
}
