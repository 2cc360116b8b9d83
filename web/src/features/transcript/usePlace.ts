import { type RefObject, useLayoutEffect, useState } from "react";
import type { VirtualizerHandle } from "virtua";
import type { Feed, Place } from "./feed";
import { pathTo } from "./layout";

/** Rows are measured as they come into view, which moves the others. The place is taken again until it stays put. */
const STEADY_FRAMES = 3;
const MOST_FRAMES = 40;
/** How far down the view an item that a link led to is put. */
const FOUND_AT = 0.25;

type Ref<T> = RefObject<T | null>;

function topFor({ id, offset }: Place, feed: Feed, view: HTMLElement, list: VirtualizerHandle) {
  const { transcript } = feed.state.get();
  const entry = transcript && pathTo(transcript, id)[0]?.entry;
  if (!entry) return view.scrollTop;
  const found = offset === undefined && view.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!found) return list.getItemOffset(transcript.layout.rows.indexOf(entry)) + (offset ?? 0);
  return view.scrollTop + found.top - view.getBoundingClientRect().top - view.clientHeight * FOUND_AT;
}

/** The first row in view that is an item. */
export function placeOf(feed: Feed, view: HTMLElement, list: VirtualizerHandle): Place | undefined {
  const rows = feed.state.get().transcript?.layout.rows ?? [];
  let index = list.findItemIndex(view.scrollTop);
  while (rows[index]?.kind === "turn") index--;
  const row = rows[index];
  return row && { id: row.key, offset: view.scrollTop - list.getItemOffset(index) };
}

/**
 * Scrolls a new view to its feed's place. The list's own `scrollToIndex` goes on for as long as any row changes size, and
 * so would hold the person there while a reply streams.
 *
 * @returns whether it is still on its way
 */
export function useArrival(feed: Feed, scroller: Ref<HTMLElement>, list: Ref<VirtualizerHandle>): boolean {
  const [goal, setGoal] = useState(feed.place);
  useLayoutEffect(() => {
    if (!goal) return;
    let frame = 0;
    const step = (steady: number, left: number) => {
      const view = scroller.current;
      if (!view || !list.current || steady === STEADY_FRAMES || left === 0) return setGoal(undefined);
      const before = view.scrollTop;
      view.scrollTop = topFor(goal, feed, view, list.current);
      const stayed = Math.abs(view.scrollTop - before) < 1;
      frame = requestAnimationFrame(() => step(stayed ? steady + 1 : 0, left - 1));
    };
    step(0, MOST_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [goal, feed, scroller, list]);
  return goal !== undefined;
}
