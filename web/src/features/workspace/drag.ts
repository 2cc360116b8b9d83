import { type DragEvent, useEffect, useState } from "react";
import { putView, type Spot } from "./actions";
import { type View, viewAt } from "./address";
import type { Side } from "./layout";

/** How far into a pane, as a share of it, a drop still splits it. */
const EDGE = 0.25;

/** What is being dragged cannot be read from the event until it is dropped. */
let dragged: View | undefined;

/** A tab can be dragged, and so can any link to a view, such as a chat in the sidebar. */
export function useDragWatch() {
  useEffect(() => {
    const life = new AbortController();
    const start = ({ target }: Event) => {
      const source = target instanceof Element ? target.closest("a[href], [data-href]") : null;
      const href = source?.getAttribute("href") ?? source?.getAttribute("data-href");
      const url = href ? new URL(href, location.href) : undefined;
      dragged =
        url?.origin === location.origin
          ? viewAt({ pathname: url.pathname, search: Object.fromEntries(url.searchParams) })
          : undefined;
    };
    window.addEventListener("dragstart", start, life);
    window.addEventListener("dragend", () => (dragged = undefined), life);
    return () => life.abort();
  }, []);
}

function spotOf({ target, currentTarget, clientX, clientY }: DragEvent, paneId: string): Spot {
  const strip = target instanceof Element && target.closest("[data-strip]");
  if (strip) {
    const next = [...strip.querySelectorAll<HTMLElement>("[data-tab]")].find((tab) => {
      const { left, width } = tab.getBoundingClientRect();
      return clientX < left + width / 2;
    });
    return { paneId, before: next?.dataset.tab ?? END };
  }
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height];
  const distances: [Side, number][] = [
    ["left", x],
    ["right", 1 - x],
    ["up", y],
    ["down", 1 - y],
  ];
  const [side] = distances.filter(([, distance]) => distance < EDGE).toSorted((a, b) => a[1] - b[1])[0] ?? [];
  return { paneId, side };
}

/** The key of no tab, so a drop before it goes last. */
export const END = "end";

/** @returns where a drop would now go, and the handlers for the pane's box */
export function useDrop(paneId: string) {
  const [spot, setSpot] = useState<Spot>();
  const handlers = {
    onDragOver(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      const next = spotOf(event, paneId);
      if (!spot || spot.side !== next.side || spot.before !== next.before) setSpot(next);
    },
    onDragLeave({ currentTarget, relatedTarget }: DragEvent) {
      if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) setSpot(undefined);
    },
    onDrop(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      setSpot(undefined);
      putView(dragged, spotOf(event, paneId));
      // A tab that has moved is gone from the page, and its drag never reports an end.
      dragged = undefined;
    },
  };
  return { spot, handlers };
}
