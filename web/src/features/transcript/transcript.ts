import type { ChatEvent, Item, ItemPage } from "@/api/types";

/** The loaded part of a chat: its newest items, as of `seq`. */
export interface Transcript {
  /** Oldest first. An item that did not change stays the same object. */
  items: ReadonlyMap<string, Item>;
  /** Stays the same object until an item arrives or moves. */
  layout: Layout;
  seq: number;
  /** The cursor of the page before the oldest loaded item. */
  older?: string;
  /** Items of an older page that was read at a later `seq`, and so already hold the events up to it. */
  ahead: ReadonlyMap<string, number>;
}

export interface Layout {
  rows: string[];
  children: ReadonlyMap<string, string[]>;
}

function arrange(items: ReadonlyMap<string, Item>): Layout {
  const rows: string[] = [];
  const children = new Map<string, string[]>();
  for (const { id, kind, parentId } of items.values()) {
    // An approval inside a closed subagent would wait unseen, and a child whose parent is not loaded has no place.
    if (!parentId || kind === "approval" || !items.has(parentId)) rows.push(id);
    else if (children.has(parentId)) children.get(parentId)?.push(id);
    else children.set(parentId, [id]);
  }
  return { rows, children };
}

export function fromPage(page: ItemPage): Transcript {
  const items = new Map(page.items.map((item) => [item.id, item]));
  return { items, layout: arrange(items), seq: page.seq, older: page.next ?? undefined, ahead: new Map() };
}

function isOnOlderPage(transcript: Transcript, item: Item): boolean {
  const oldest = transcript.items.values().next().value?.createdAt;
  return Boolean(transcript.older && oldest && item.createdAt && Date.parse(item.createdAt) < Date.parse(oldest));
}

const subjectOf = (event: ChatEvent) => {
  if (event.type === "item") return event.item.id;
  return event.type === "text" ? event.itemId : undefined;
};

export function withEvents(transcript: Transcript, events: ChatEvent[]): Transcript {
  const items = new Map(transcript.items);
  let { seq } = transcript;
  let moved = false;
  for (const event of events) {
    if (event.seq <= seq) continue;
    seq = event.seq;
    const id = subjectOf(event);
    if (id === undefined || seq <= (transcript.ahead.get(id) ?? 0)) continue;
    const known = items.get(id);
    if (event.type === "text" && known) {
      items.set(id, { ...known, text: (known.text ?? "") + event.text });
    } else if (event.type === "item" && (known || !isOnOlderPage(transcript, event.item))) {
      const { item } = event;
      items.set(id, { ...item, text: item.text ?? known?.text, createdAt: known?.createdAt ?? item.createdAt });
      moved ||= !known || known.parentId !== item.parentId;
    }
  }
  return { ...transcript, items, seq, layout: moved ? arrange(items) : transcript.layout };
}

/** @param meanwhile the events applied since the page was asked for, which passed its items by */
export function withOlderPage(transcript: Transcript, page: ItemPage, meanwhile: ChatEvent[]): Transcript {
  const ids = new Set(page.items.map(({ id }) => id));
  const missed = meanwhile.filter((event) => ids.has(subjectOf(event) ?? ""));
  const items = new Map(withEvents(fromPage({ ...page, next: null }), missed).items);
  for (const [id, item] of transcript.items) if (!ids.has(id)) items.set(id, item);
  const ahead = new Map(transcript.ahead);
  if (page.seq > transcript.seq) for (const id of ids) ahead.set(id, page.seq);
  return { items, layout: arrange(items), seq: transcript.seq, older: page.next ?? undefined, ahead };
}
