import type { Item, ToolCall } from "@/api/types";
import { counted } from "@/lib/format";

const DEEDS: Record<ToolCall["category"], (count: number) => string> = {
  read: (count) => `read ${counted(count, "file")}`,
  edit: (count) => `edited ${counted(count, "file")}`,
  command: (count) => `ran ${counted(count, "command")}`,
  search: (count) => `searched ${count === 1 ? "once" : counted(count, "time")}`,
  web: (count) => `made ${counted(count, "web request")}`,
  other: (count) => `used ${counted(count, "tool")}`,
};

export const hasFailed = ({ status, detail }: Item) =>
  status === "failed" || (status === "completed" && Boolean(detail?.tool?.exitCode));

/** What a closed group still shows. */
export function standsOut(item: Item): boolean {
  const approval = item.detail?.approval;
  return approval ? approval.status !== "allowed" : item.status !== "completed" || hasFailed(item);
}

/** The tool calls among some items, in words such as "Read 4 files, ran 2 commands". */
export function summarise(items: Item[]) {
  const calls = items.filter(({ kind }) => kind === "tool");
  const subjects = new Map<ToolCall["category"], Set<string>>();
  for (const { id, title, detail } of calls) {
    const { category = "other", changes = [] } = detail?.tool ?? {};
    const seen = subjects.get(category) ?? new Set();
    subjects.set(category, seen);
    // A file counts once, however often it is read or edited.
    if (category === "edit" && changes.length > 0) for (const { path } of changes) seen.add(path);
    else seen.add(category === "read" ? (title ?? id) : id);
  }
  const deeds = [...subjects].map(([category, { size }]) => DEEDS[category](size)).join(", ");
  return {
    calls: calls.length,
    deeds: deeds.charAt(0).toUpperCase() + deeds.slice(1),
    failed: calls.filter(hasFailed).length,
  };
}
