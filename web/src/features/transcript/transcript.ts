import type { ChatEvent, Item, ItemPage, TurnDetails } from "@/api/types";
import { arrange, type Contents, extended, isStep, type Layout } from "./layout";

/**
 * The loaded stretch of a chat, as of `seq`. An item that did not change stays the same object. The functions here use up
 * the transcript that they are given: they change its maps in place, so that a delta costs the same in a chat of any length.
 */
export interface Transcript extends Contents {
  /** Stays the same object until an item arrives or moves. */
  layout: Layout;
  seq: number;
  /** Rises when more than an item's text has changed. */
  revision: number;
  /** The cursor of the page before the oldest loaded item. */
  older?: string;
  /** The cursor of the page after the newest loaded item, while the chat's end is not loaded. */
  newer?: string;
  /** Items of a page that was read at a later `seq`, and so already hold the events up to it. */
  ahead: Map<string, number>;
}

function addTurn({ turns }: Contents, turn: TurnDetails) {
  const others = turns.get(turn.afterItemId)?.filter(({ startedAt }) => startedAt !== turn.startedAt) ?? [];
  turns.set(turn.afterItemId, [...others, turn]);
}

export function fromPage(page: ItemPage): Transcript {
  const items = new Map(page.items.map((item) => [item.id, item]));
  const contents: Contents = { items, turns: new Map(), seams: new Set(page.items.slice(0, 1).map(({ id }) => id)) };
  for (const turn of page.turns) addTurn(contents, turn);
  const { seq, next, newer } = page;
  return {
    ...contents,
    layout: arrange(contents),
    seq,
    revision: 0,
    older: next ?? undefined,
    newer,
    ahead: new Map(),
  };
}

function isOnAnotherPage({ items, older, newer }: Transcript, item: Item): boolean {
  const oldest = items.values().next().value?.createdAt;
  return Boolean(newer || (older && oldest && item.createdAt && Date.parse(item.createdAt) < Date.parse(oldest)));
}

const subjectOf = (event: ChatEvent) => {
  if (event.type === "item") return event.item.id;
  if (event.type === "turn") return event.details?.afterItemId;
  return event.type === "text" ? event.itemId : undefined;
};

export function withEvents(transcript: Transcript, events: ChatEvent[]): Transcript {
  const { items } = transcript;
  let { seq, revision, layout } = transcript;
  const added: Item[] = [];
  let moved = false;
  for (const event of events) {
    if (event.seq <= seq) continue;
    seq = event.seq;
    const id = subjectOf(event);
    if (id === undefined || seq <= (transcript.ahead.get(id) ?? 0)) continue;
    const known = items.get(id);
    if (event.type === "text" && known) {
      items.set(id, { ...known, text: (known.text ?? "") + event.text });
    } else if (event.type === "turn" && event.details && known) {
      addTurn(transcript, event.details);
      moved = true;
    } else if (event.type === "item" && (known || !isOnAnotherPage(transcript, event.item))) {
      const { item } = event;
      items.set(id, { ...item, text: item.text ?? known?.text, createdAt: known?.createdAt ?? item.createdAt });
      revision++;
      if (!known) added.push(item);
      // Its children may have come before it.
      moved ||= known ? known.parentId !== item.parentId || isStep(known) !== isStep(item) : item.kind === "subagent";
    }
  }
  if (moved) layout = arrange(transcript);
  else if (added.length > 0) layout = extended(layout, added, transcript);
  return { ...transcript, seq, revision, layout };
}

function joined(transcript: Transcript, page: ItemPage, [first, second]: [Transcript, Transcript]): Transcript {
  const contents = {
    items: new Map([...first.items, ...second.items]),
    turns: new Map([...first.turns, ...second.turns]),
    seams: new Set([...first.seams, ...second.seams]),
  };
  if (page.seq > transcript.seq) for (const { id } of page.items) transcript.ahead.set(id, page.seq);
  const { older } = first;
  const { newer } = second;
  return { ...transcript, ...contents, layout: arrange(contents), revision: transcript.revision + 1, older, newer };
}

/** @param meanwhile the events applied since the page was asked for, which passed its items by */
export function withOlderPage(transcript: Transcript, page: ItemPage, meanwhile: ChatEvent[]): Transcript {
  const fresh = fromPage(page);
  const missed = meanwhile.filter((event) => fresh.items.has(subjectOf(event) ?? ""));
  return joined(transcript, page, [withEvents(fresh, missed), transcript]);
}

/** If the page is the last, the items that were added meanwhile follow it. */
export function withNewerPage(transcript: Transcript, page: ItemPage, meanwhile: ChatEvent[]): Transcript {
  const missed = meanwhile.filter((event) => !transcript.items.has(subjectOf(event) ?? ""));
  return joined(transcript, page, [transcript, withEvents(fromPage(page), missed)]);
}
