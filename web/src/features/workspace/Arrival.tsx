import { useLocation, useRouter } from "@tanstack/react-router";
import { useLayoutEffect, useRef } from "react";
import { useProjects } from "@/features/projects/queries";
import { useStore } from "@/lib/store";
import { keyOf, type View } from "./address";
import { frontOf, paneWith } from "./layout";
import { commit, focusActivePane, focusedPaneOf, follow, homeOf, showing } from "./navigation";
import { rowOf } from "./views";
import { current, find, firstOf, workspaces } from "./workspaces";

/** What the address has come to: in the workspace, a view whose project is not known yet, or nothing that exists. */
export type Outcome = "placed" | "awaited" | "missing";

interface Props {
  onOutcome: (outcome: Outcome) => void;
}

/** Which workspace each entry of the history was seen in, for Back and Forward. */
const seenIn = new Map<string | undefined, string>();

/** Runs when the address or a workspace has changed, unless the page is already on its way to a newer address. */
function useArrival(arrive: (entry: string | undefined) => void) {
  const router = useRouter();
  const { ready } = useStore(workspaces);
  const entry = useLocation().state.__TSR_key;
  useLayoutEffect(() => {
    if (ready && router.history.location.state.__TSR_key === entry) arrive(entry);
  });
}

/** Keeps the view in the address in front, whatever a link, Back or another device has done. */
export function ViewArrival({ view, onOutcome }: Props & { view: View }) {
  const { title, projectId, gone, failed } = rowOf(view).useAbout(view.id);
  const arrived = useRef<string>(undefined);
  useArrival((entry) => {
    if (title === undefined && !gone && !failed && !paneWith(current().layout, view)) return onOutcome("awaited");
    const home = find(seenIn.get(entry)) ?? homeOf(view, projectId);
    const asked = arrived.current !== entry;
    seenIn.set(entry, home.id);
    arrived.current = entry;
    onOutcome("placed");
    const front = frontOf(focusedPaneOf(current()));
    if (home.id === current().id && front && keyOf(front) === keyOf(view) && front.at === view.at) return;
    commit(showing(home, view, asked));
    if (asked) focusActivePane();
  });
  return null;
}

/** A workspace's own address stays only while its focused pane is empty. */
export function WorkspaceArrival({ id, onOutcome }: Props & { id: string }) {
  const projects = useProjects();
  useArrival(() => {
    const workspace = find(id) ?? (projects.data?.some((project) => project.id === id) ? firstOf(id) : undefined);
    if (!workspace) return projects.isPending || onOutcome("missing");
    onOutcome("placed");
    if (workspace !== current()) commit(workspace);
    if (frontOf(focusedPaneOf(workspace))) follow(true);
  });
  return null;
}
