import { LayoutPanelLeft, Pencil, Plus, Trash2 } from "lucide-react";
import { useEffect, useLayoutEffect, useState } from "react";
import { v4 as uuid } from "uuid";
import { useMe } from "@/features/account/me";
import { type Command, useCommands } from "@/features/commands/registry";
import { live } from "@/features/live/socket";
import { useProjects } from "@/features/projects/queries";
import { useStore } from "@/lib/store";
import { ConfirmDialog, RenameDialog } from "@/ui/prompts";
import { switchTo } from "./actions";
import { EMPTY } from "./layout";
import * as store from "./workspaces";

/** Other windows' changes come in when the person turns to this one, so nothing moves while they work in it. */
function useSync(projectCount: number | undefined) {
  const { id } = useMe();
  useLayoutEffect(() => store.keepForReload(id), [id]);
  useEffect(() => {
    const life = new AbortController();
    const catchUp = () => document.hidden || store.catchUp();
    for (const type of ["focus", "visibilitychange"]) window.addEventListener(type, catchUp, life);
    const unlisten = live.listen(({ type }) => type === "ready" && store.catchUp());
    return () => {
      life.abort();
      unlisten();
    };
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a deleted project takes its workspaces along
  useEffect(() => void store.catchUp(), [projectCount]);
}

/** Keeps the workspaces in step with the server, and offers their commands on every page. */
export function WorkspaceKeeper() {
  const state = useStore(store.workspaces);
  const projects = useProjects().data;
  useSync(projects?.length);
  const [asking, setAsking] = useState<{ to: "create" | "rename" | "delete"; about: store.Workspace }>();
  const here = store.currentOf(state);
  const siblings = store.siblingsOf(state);
  const projectOf = ({ projectId }: store.Workspace) => projects?.find(({ id }) => id === projectId);
  const next = siblings.length > 1 ? siblings[(siblings.indexOf(here) + 1) % siblings.length] : undefined;

  const ask = (to: "create" | "rename" | "delete") =>
    ({ group: "Workspaces", disabled: !projectOf(here), run: () => setAsking({ to, about: here }) }) as const;
  useCommands([
    { id: "workspace.new", title: "New workspace", icon: Plus, keys: "Mod+G Shift+W", ...ask("create") },
    { id: "workspace.rename", title: "Rename workspace", icon: Pencil, ...ask("rename") },
    { id: "workspace.delete", title: "Delete workspace", icon: Trash2, ...ask("delete") },
    {
      id: "workspace.next",
      title: "Next workspace",
      group: "Workspaces",
      keys: "Mod+G W",
      disabled: !next,
      run: () => switchTo(next?.id),
    },
    ...state.all.filter(projectOf).map((workspace): Command => {
      const number = siblings.indexOf(workspace) + 1;
      return {
        id: `workspace.${workspace.id}`,
        title: `Switch to workspace ${workspace.name}${number ? "" : ` in ${projectOf(workspace)?.name}`}`,
        group: "Workspaces",
        icon: LayoutPanelLeft,
        keys: number >= 1 && number <= 9 ? `Mod+G ${number}` : undefined,
        run: () => switchTo(workspace.id),
      };
    }),
  ]);

  if (!asking) return null;
  const { to, about } = asking;
  const close = () => setAsking(undefined);
  const create = async (name: string) => {
    const id = uuid();
    await store.createWorkspace({ id, projectId: about.projectId, name, layout: EMPTY });
    await switchTo(id);
  };
  const remove = async () => {
    // Left first, or its view in front would follow the person into the next one.
    if (about.id === here.id) await switchTo(next?.id);
    await store.deleteWorkspace(about.id);
    if (next || !about.projectId) return;
    store.put(store.firstOf(about.projectId));
    await switchTo(about.projectId);
  };
  if (to === "create") {
    return <RenameDialog title="New workspace" action="Create" current="" run={create} onClose={close} />;
  }
  if (to === "rename") {
    const rename = (name: string) => store.renameWorkspace(about.id, name);
    return <RenameDialog title="Rename workspace" current={about.name} run={rename} onClose={close} />;
  }
  return (
    <ConfirmDialog title="Delete this workspace?" action="Delete workspace" run={remove} onClose={close}>
      The panes and tabs of “{about.name}” are forgotten on all your devices. Its chats and terminals carry on.
    </ConfirmDialog>
  );
}
