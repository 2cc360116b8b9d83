import { validate } from "uuid";
import { keyOf } from "./address";
import { type Box, closeTabs, mapPanes, panesOf, paneWith, place, split, type Tab, tabIn, withTabs } from "./layout";

/** An address can be mistyped, and the server takes only real ids. */
const lasts = (tab: Tab) => !tab.preview && validate(tab.id);

/** What the server keeps of a layout. The item that a chat was opened at is of no use later. */
export const lasting = (root: Box) =>
  mapPanes(root, (pane) =>
    withTabs(
      pane,
      pane.tabs.filter(lasts).map(({ kind, id, at }) => ({ kind, id, at: kind === "chat" ? undefined : at })),
    ),
  );

const frameOf = ({ id, size, stacked, parts }: Box): unknown => [id, size, stacked, parts.map(frameOf)];

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Whether the server would keep the same of both. @param fronts whether it matters which tabs are in front */
export function alike(one: Box, other: Box, fronts = false) {
  const gist = (root: Box) => [
    frameOf(root),
    panesOf(lasting(root)).map(({ tabs, active }) => [tabs, fronts && active]),
  ];
  return same(gist(one), gist(other));
}

/**
 * Joins what this window and another made of one layout. Each side's opened, moved and closed tabs count. If both
 * changed the panes, this window's stay, and gain those that the other filled. What is in front here stays in front.
 */
export function merge(base: Box, mine: Box, theirs: Box): Box {
  if (alike(base, theirs)) return mine;
  const [frame, other] = same(frameOf(base), frameOf(mine)) ? [theirs, mine] : [mine, theirs];
  const known = (root: Box, id: string) => panesOf(root).some((pane) => pane.id === id);
  let merged = frame;
  for (const pane of panesOf(other)) {
    for (const tab of pane.tabs) {
      const was = paneWith(base, tab);
      const there = paneWith(merged, tab);
      if (was ? was.id === pane.id || !there : there && tab.preview) continue;
      const last = (panesOf(merged).at(-1) as Box).id;
      if (!known(merged, pane.id) && !known(base, pane.id)) merged = split(merged, last, "right", pane.id);
      merged = place(merged, tab, known(merged, pane.id) ? pane.id : last);
    }
  }
  merged = closeTabs(merged, (tab) => !!paneWith(base, tab) && !paneWith(other, tab));
  return mapPanes(merged, (pane) => {
    const here = panesOf(mine).find(({ id }) => id === pane.id);
    const front = here && tabIn(here, here.active);
    if (!front || !tabIn(pane, here.active)) return pane;
    const tabs = pane.tabs.map((tab) => (keyOf(tab) === here.active ? { ...tab, at: front.at } : tab));
    return { ...pane, tabs, active: here.active };
  });
}
