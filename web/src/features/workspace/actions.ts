import { v4 as uuid } from "uuid";
import { router } from "@/router";
import { toast } from "@/ui/Toasts";
import { addressOf, keyOf, type View, viewAt } from "./address";
import { neighbour } from "./geometry";
import * as layouts from "./layout";
import { type Box, frontOf, MOST_PANES, MOST_TABS, panesOf, paneWith, type Side, type Tab, tabsOf } from "./layout";
import { lasting } from "./merge";
import { isNarrow } from "./narrow";
import { commit, focusActivePane, focusedPaneOf, follow } from "./navigation";
import { current, find, type Workspace, workspaces } from "./workspaces";

const inWorkspace = () => router.state.matches.some(({ routeId }) => routeId === "/app/workspace");

/** Whether a change takes a count past its limit, which the person is then told. */
function exceeds(before: unknown[], after: unknown[], most: number, things: string) {
  const over = after.length > Math.max(most, before.length);
  if (over) toast(`A workspace can have ${most} ${things}. Close one first.`);
  return over;
}

/**
 * Changes the current workspace, and the address with it.
 *
 * @param step whether Back returns to what was in front before
 * @param focus whether the keyboard moves to the focused pane
 */
function change(part: Partial<Workspace>, { step = false, focus = true } = {}) {
  const before = current();
  const next = { ...before, ...part };
  if (exceeds(panesOf(before.layout), panesOf(next.layout), MOST_PANES, "panes")) return;
  if (exceeds(tabsOf(lasting(before.layout)), tabsOf(lasting(next.layout)), MOST_TABS, "tabs")) return;
  if (!panesOf(next.layout).some(({ id }) => id === next.focusedPane)) {
    const index = panesOf(before.layout).indexOf(focusedPaneOf(before));
    next.focusedPane = panesOf(next.layout)[Math.max(0, index - 1)]?.id;
  }
  commit({ ...next, expanded: next.expanded && panesOf(next.layout).length > 1 });
  if (focus) focusActivePane();
  return follow(!step);
}

const focused = () => focusedPaneOf(current());

const cycle = <T>(all: T[], from: T | undefined, by: number) =>
  all.at(((from ? all.indexOf(from) : 0) + by) % all.length);

export function focusPane(pane: Box | undefined, focus = true) {
  if (pane && pane.id !== focused().id) change({ focusedPane: pane.id }, { focus });
}

export const focusSide = (side: Side) => focusPane(neighbour(current().layout, focused().id, side));

export const focusNextPane = () => focusPane(cycle(panesOf(current().layout), focused(), 1));

export function selectTab(tab: Tab | undefined) {
  const { layout } = current();
  const pane = tab && paneWith(layout, tab);
  if (!pane) return;
  // A chat comes back where it was left, not at the item that it was opened at.
  const view = tab.kind === "chat" ? { ...tab, at: undefined } : tab;
  change({ layout: layouts.place(layout, view, pane.id), focusedPane: pane.id }, { step: true });
}

/** A narrow screen has all the tabs in one row. */
export const selectNextTab = (by: number) =>
  selectTab(cycle(isNarrow() ? tabsOf(current().layout) : focused().tabs, frontOf(focused()), by));

export function keepTab() {
  if (frontOf(focused())?.preview) change({ layout: layouts.keep(current().layout, focused().id) }, { focus: false });
}

export const keepIfRoom = () => tabsOf(current().layout).length <= MOST_TABS && keepTab();

export const closeTab = (view: View) =>
  change({ layout: layouts.closeTabs(current().layout, (tab) => keyOf(tab) === keyOf(view)) });

export const closeOtherTabs = () =>
  change({
    layout: layouts.closeTabs(current().layout, (tab, pane) => pane.id === focused().id && tab !== frontOf(pane)),
  });

export const closePane = () => change({ layout: layouts.closePane(current().layout, focused().id) });

/** Closes the tabs of something that has been deleted, in every workspace. */
export async function closeTabsOf(id: string) {
  const { all, currentId } = workspaces.get();
  const shown = viewAt(router.state.location)?.id === id;
  for (const workspace of all) {
    commit({ ...workspace, layout: layouts.closeTabs(workspace.layout, (tab) => tab.id === id) }, currentId);
  }
  if (shown) await (tabsOf(current().layout).length > 0 ? follow(true) : router.navigate({ to: "/", replace: true }));
}

export function splitPane(side: Side) {
  const { id } = focused();
  const added = uuid();
  const layout = layouts.split(layouts.keep(current().layout, id), id, side, added);
  change({ layout, focusedPane: added, expanded: false }, { step: true });
}

/** Where a view is put: in a pane, before one of its tabs, or in a new pane on one of its sides. */
export interface Spot {
  paneId: string;
  before?: string;
  side?: Side;
}

export function putView({ kind, id, at }: View, { paneId, before, side }: Spot) {
  const target = side ? uuid() : paneId;
  const start = current().layout;
  const room = side ? layouts.split(layouts.keep(start, paneId), paneId, side, target) : start;
  const layout = layouts.place(room, { kind, id, at }, target, before);
  return change({ layout, focusedPane: target, expanded: false }, { step: true });
}

/** Into the pane on that side, which is split off if there is none. */
export function moveTab(side: Side) {
  const pane = focused();
  const tab = frontOf(pane);
  const target = neighbour(current().layout, pane.id, side);
  if (tab && target) putView(tab, { paneId: target.id });
  else if (tab && pane.tabs.length > 1) putView(tab, { paneId: pane.id, side });
}

/** Within its pane's row of tabs. */
export function shiftTab(by: 1 | -1) {
  const pane = focused();
  const tab = frontOf(pane);
  const other = tab && pane.tabs[pane.tabs.indexOf(tab) + by];
  if (!other) return;
  const tabs = pane.tabs.map((one) => (one === tab ? other : one === other ? tab : one));
  change({ layout: layouts.mapPanes(current().layout, (one) => (one.id === pane.id ? { ...one, tabs } : one)) });
}

/** Shows a view in the pane next to the focused one, which is split off if there is none. */
export async function openBeside(view: View) {
  const { layout } = current();
  const pane = focused();
  if (isNarrow() || !inWorkspace() || !frontOf(pane) || paneWith(layout, view)) return router.navigate(addressOf(view));
  const next = neighbour(layout, pane.id, "right") ?? neighbour(layout, pane.id, "left");
  keepTab();
  return putView(view, next ? { paneId: next.id } : { paneId: pane.id, side: "right" });
}

export const reshape = (shape: (layout: Box, paneId: string) => Box) =>
  change({ layout: shape(current().layout, focused().id) }, { focus: false });

export const toggleExpanded = () => change({ expanded: !current().expanded });

export function arrangeAsGrid(columns: number, rows: number) {
  const front = frontOf(focused());
  const kept = panesOf(current().layout).reduce((root, { id }) => layouts.keep(root, id), current().layout);
  const grid = layouts.grid(kept, columns, rows);
  const home = front && paneWith(grid, front);
  const layout = home ? layouts.place(grid, { ...front, preview: undefined }, home.id) : grid;
  change({ layout, focusedPane: (home ?? focused()).id, expanded: false });
}

export function switchTo(id: string | undefined) {
  const workspace = find(id);
  if (!workspace) return;
  commit(workspace);
  focusActivePane();
  return follow(false, id);
}
