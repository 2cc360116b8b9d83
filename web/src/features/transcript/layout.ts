import type { Item, TurnDetails } from "@/api/types";

/** A group is one row of the virtual list, so all of it is rendered when it is open. */
const MOST_STEPS = 100;

/** One row. A run of steps keeps the key of its first, so that it stays mounted as it grows. */
export type Entry = { key: string } & (
  | { kind: "item" }
  | { kind: "steps"; ids: string[] }
  | { kind: "turn"; turn: TurnDetails }
);

export interface Layout {
  rows: Entry[];
  /** What is inside each subagent. */
  children: Map<string, Entry[]>;
}

export interface Contents {
  /** Oldest first. */
  items: Map<string, Item>;
  /** By the item that they ended after. */
  turns: Map<string, TurnDetails[]>;
  /** The first items of pages. No run grows past one, so the rows in view stay as they are when an older page comes. */
  seams: Set<string>;
}

/** Whether it is part of the legwork between replies. An edit, a plan and a question are there to be read. */
export function isStep({ kind, detail }: Item): boolean {
  if (kind === "approval") return detail?.approval?.kind === "command" || detail?.approval?.kind === "tool";
  return kind === "reasoning" || (kind === "tool" && detail?.tool?.category !== "edit");
}

/** An approval inside a closed subagent would wait unseen, and a child whose parent is not loaded has no place. */
const ownerOf = ({ items }: Contents, { kind, parentId }: Item) =>
  parentId && kind !== "approval" ? items.get(parentId) : undefined;

function append(entries: Entry[], item: Item, { seams }: Contents) {
  const last = entries.at(-1);
  if (!isStep(item)) entries.push({ kind: "item", key: item.id });
  else if (last?.kind === "steps" && last.ids.length < MOST_STEPS && !seams.has(item.id)) {
    entries[entries.length - 1] = { ...last, ids: [...last.ids, item.id] };
  } else entries.push({ kind: "steps", key: item.id, ids: [item.id] });
}

/** Lists and entries that gain nothing stay the same objects. */
export function extended(layout: Layout, added: Iterable<Item>, contents: Contents): Layout {
  const rows = layout.rows.slice();
  const grown = new Map<string, Entry[]>();
  for (const item of added) {
    const owner = ownerOf(contents, item)?.id;
    const entries = owner ? (grown.get(owner) ?? layout.children.get(owner)?.slice() ?? []) : rows;
    if (owner) grown.set(owner, entries);
    append(entries, item, contents);
    for (const turn of contents.turns.get(item.id) ?? []) {
      rows.push({ kind: "turn", key: `turn:${item.id}:${turn.startedAt}`, turn });
    }
  }
  return { rows, children: grown.size > 0 ? new Map([...layout.children, ...grown]) : layout.children };
}

export const arrange = (contents: Contents) =>
  extended({ rows: [], children: new Map() }, contents.items.values(), contents);

export const idsOf = (entry: Entry) => (entry.kind === "steps" ? entry.ids : entry.kind === "item" ? [entry.key] : []);

/** The items from the outermost subagent down to this one, each with the entry that it is in. Empty if it is not loaded. */
export function pathTo(transcript: Contents & { layout: Layout }, id: string) {
  const path: { id: string; entry: Entry }[] = [];
  let item = transcript.items.get(id);
  while (item && !path.some((step) => step.id === item?.id)) {
    const { id } = item;
    const owner = ownerOf(transcript, item);
    const entries = owner ? transcript.layout.children.get(owner.id) : transcript.layout.rows;
    const entry = entries?.find((candidate) => idsOf(candidate).includes(id));
    if (entry) path.unshift({ id, entry });
    item = entry && owner;
  }
  return path;
}
