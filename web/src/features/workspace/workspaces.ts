import { api, byId, call, timely } from "@/api/client";
import { hasCode, hasStatus, isPassing } from "@/api/problem";
import type { SavedWorkspace } from "@/api/types";
import { Shelf } from "@/lib/storage";
import { createStore } from "@/lib/store";
import { toast } from "@/ui/Toasts";
import { type Box, EMPTY } from "./layout";
import { alike, lasting, merge } from "./merge";

/** A workspace as this window has it. */
export interface Workspace {
  id: string;
  /** Missing only from the loose one. */
  projectId?: string;
  name: string;
  layout: Box;
  /** What the server last said. Missing until the workspace has something to save. */
  saved?: { layout: Box; revision: number };
  unsaved?: boolean;
  /** These three are each window's own, so that two never pull each other about. */
  focusedPane?: string;
  expanded?: boolean;
  usedAt?: number;
}

interface State {
  /** The server has answered once, or failed to. */
  ready: boolean;
  all: Workspace[];
  currentId: string;
}

/** Holds views that belong to no project, while no other workspace is open. It is never saved. */
export const LOOSE: Workspace = { id: "loose", name: "Workspace", layout: EMPTY };

/** A project starts with this one. Its id is the project's, so that two devices make the same one. */
export const firstOf = (projectId: string): Workspace => ({ id: projectId, projectId, name: "Main", layout: EMPTY });

const RETRY_AFTER = 3000;

export const workspaces = createStore<State>({ ready: false, all: [], currentId: LOOSE.id });

export const find = (id: string | undefined) => workspaces.get().all.find((workspace) => workspace.id === id);

export const currentOf = ({ all, currentId }: State) => all.find(({ id }) => id === currentId) ?? LOOSE;

export const current = () => currentOf(workspaces.get());

/** The one last used in this window comes first, and then the one last saved from anywhere. */
export const byUse = (all: Workspace[]) =>
  all.toSorted((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0) || (b.saved?.revision ?? 0) - (a.saved?.revision ?? 0));

export function put(workspace: Workspace, currentId = workspaces.get().currentId) {
  const { ready, all } = workspaces.get();
  const index = all.findIndex(({ id }) => id === workspace.id);
  workspaces.set({ ready, currentId, all: index < 0 ? [...all, workspace] : all.with(index, workspace) });
}

function patch(id: string, part: Partial<Workspace>) {
  const workspace = find(id);
  if (workspace) put({ ...workspace, ...part });
}

function forget(id: string) {
  const state = workspaces.get();
  workspaces.set({ ...state, all: state.all.filter((workspace) => workspace.id !== id) });
}

function adopt({ id, projectId, name, revision, ...rest }: SavedWorkspace) {
  const layout: Box = rest.layout;
  const mine = find(id);
  const merged = mine ? merge(mine.saved?.layout ?? EMPTY, mine.layout, layout) : layout;
  put({ ...mine, id, projectId, name, layout: merged, saved: { layout, revision } });
}

let queue: Promise<unknown> = Promise.resolve();

/** One exchange with the server at a time, so that no answer overtakes a newer one. */
function inTurn<T>(exchange: () => Promise<T>): Promise<T> {
  const result = queue.then(exchange);
  queue = result.catch(() => undefined);
  return result;
}

async function fetchAll() {
  const { items } = await call(api.GET("/workspaces", timely()));
  for (const { id, saved } of workspaces.get().all) if (saved && !items.some((item) => item.id === id)) forget(id);
  for (const item of items) adopt(item);
}

async function register({ id, projectId, name, saved }: Workspace) {
  if (!saved && projectId) adopt(await call(api.POST("/workspaces", { body: { id, projectId, name }, ...timely() })));
}

async function send(id: string) {
  await register(find(id) ?? LOOSE);
  const workspace = find(id);
  if (!workspace?.saved || !workspace.unsaved) return;
  const layout = lasting(workspace.layout);
  const body = { layout, revision: workspace.saved.revision };
  try {
    const { revision } = await call(
      api.PUT("/workspaces/{id}/layout", { ...byId(id), body, keepalive: true, ...timely() }),
    );
    patch(id, { saved: { layout, revision }, unsaved: !alike(layout, find(id)?.layout ?? layout, true) });
  } catch (error) {
    if (!hasCode(error, "stale_revision")) throw error;
    await fetchAll();
    await send(id);
  }
}

let retry: number | undefined;

export const save = () =>
  inTurn(async () => {
    for (const { id, name } of workspaces.get().all.filter(({ unsaved }) => unsaved)) {
      await send(id).catch((error: Error) => {
        if (hasStatus(error, 404)) return forget(id);
        clearTimeout(retry);
        if (isPassing(error)) retry = window.setTimeout(save, RETRY_AFTER);
        else toast(`The workspace “${name}” could not be saved. ${error.message}`);
      });
    }
  });

/** Takes in what other windows and devices have saved. If that fails, what this window has carries on. */
export async function catchUp() {
  await inTurn(fetchAll).catch(() => undefined);
  workspaces.set({ ...workspaces.get(), ready: true });
  await save();
}

/** Carries on from before a reload, with previews and what was not yet saved. @returns what stops it */
export function keepForReload(personId: string) {
  const shelf = new Shelf<State>("workspaces", sessionStorage);
  try {
    const before = workspaces.get().ready ? undefined : shelf.get(personId);
    // Walking each layout shows that it still is one.
    for (const { layout } of before?.all ?? []) lasting(layout);
    if (before) workspaces.set({ ready: false, all: [...before.all], currentId: before.currentId });
  } catch {
    shelf.remove(personId);
  }
  return workspaces.subscribe(() => shelf.put(personId, workspaces.get()));
}

export const createWorkspace = (workspace: Workspace) =>
  inTurn(async () => {
    // The one that is being left must be there to come back to.
    await register(current());
    await register(workspace);
  });

export const renameWorkspace = (id: string, name: string) =>
  inTurn(async () => {
    await register(find(id) ?? LOOSE);
    adopt(await call(api.PATCH("/workspaces/{id}", { ...byId(id), body: { name } })));
  });

export const deleteWorkspace = (id: string) =>
  inTurn(async () => {
    await call(api.DELETE("/workspaces/{id}", byId(id))).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
    });
    forget(id);
  });

/** The workspaces of the current one's project. */
export function siblingsOf(state: State) {
  const { projectId } = currentOf(state);
  return state.all.filter((workspace) => projectId && workspace.projectId === projectId);
}
