import { createStore } from "@/lib/store";
import { router } from "@/router";
import { addressOf, type View } from "./address";
import { frontOf, keep, MOST_TABS, paneOf, panesOf, paneWith, show, tabsOf } from "./layout";
import { alike } from "./merge";
import { isNarrow } from "./narrow";
import { byUse, current, find, firstOf, LOOSE, put, save, type Workspace, workspaces } from "./workspaces";

export const focusedPaneOf = ({ layout, focusedPane }: Workspace) => paneOf(layout, focusedPane);

/** Counts the times that the focused pane has been asked to take the keyboard. */
export const focusRequests = createStore(0);

export const focusActivePane = () => focusRequests.set(focusRequests.get() + 1);

/** Stores a workspace, and saves it if that would change what the server has. */
export function commit(next: Workspace, currentId = next.id) {
  const before = find(next.id) ?? LOOSE;
  // Looking through the tabs on a phone leaves the desk as it was.
  const changed = !!next.projectId && !alike(before.layout, next.layout, !isNarrow());
  put(
    { ...next, unsaved: next.unsaved || changed, usedAt: currentId === next.id ? Date.now() : next.usedAt },
    currentId,
  );
  if (changed) save();
}

declare module "@tanstack/react-router" {
  interface HistoryState {
    /** Makes a switch a step of its own, even between two workspaces that have the same view in front. */
    switchedTo?: string;
  }
}

/** Sets the address to what the focused pane shows. */
export function follow(replace: boolean, switchedTo?: string) {
  const workspace = current();
  const front = frontOf(focusedPaneOf(workspace));
  const how = { replace, state: switchedTo ? { switchedTo } : {} };
  if (front) return router.navigate({ ...addressOf(front), ...how });
  if (!workspace.projectId && panesOf(workspace.layout).length === 1) return router.navigate({ to: "/", ...how });
  return router.navigate({ to: "/workspaces/$workspaceId", params: { workspaceId: workspace.id }, ...how });
}

/** The workspace that shows a view: this one if it has it or a vacant pane for it, and else one of its own project. */
export function homeOf(view: View, projectId: string | undefined): Workspace {
  const here = current();
  const vacant = focusedPaneOf(here).tabs.length === 0 && panesOf(here.layout).length > 1;
  if (!projectId || projectId === here.projectId || vacant) return here;
  if (here.projectId && paneWith(here.layout, view)) return here;
  const own = byUse(workspaces.get().all.filter((workspace) => workspace.projectId === projectId));
  return own.find(({ layout }) => paneWith(layout, view)) ?? own[0] ?? firstOf(projectId);
}

/**
 * A view is opened as a preview, unless it is a terminal or fills a pane that was made for it.
 *
 * @param asked false when another device has closed it, which this one must not undo
 */
export function showing(workspace: Workspace, view: View, asked: boolean): Workspace {
  const pane = focusedPaneOf(workspace);
  const known = paneWith(workspace.layout, view);
  const room = asked && !known && tabsOf(workspace.layout).length < MOST_TABS;
  // Changes and terminals are opened for the sake of the chat in front, which therefore stays.
  const aid = room && (view.kind === "terminal" || (view.kind === "changes" && !isNarrow()));
  const fills = room && !isNarrow() && pane.tabs.length === 0 && panesOf(workspace.layout).length > 1;
  const start = aid ? keep(workspace.layout, pane.id) : workspace.layout;
  const layout = show(start, view, pane.id, !fills && !(aid && view.kind === "terminal"));
  return { ...workspace, layout, focusedPane: (known ?? pane).id };
}
