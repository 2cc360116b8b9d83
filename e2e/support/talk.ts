import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Api } from "./api";
import { type Item, Watcher } from "./watcher";

export const items = (api: Api, id: string) => api.list<Item>(`/chats/${id}/items`);

const idle = (api: Api, id: string) =>
  expect.poll(() => api.get(`/chats/${id}`), { intervals: [50] }).toMatchObject({ status: "idle", queued: 0 });

/** Sends a message, and answers the agent's last words once the chat is idle again. */
export async function ask(api: Api, id: string, text: string, attachmentIds?: string[]) {
  await api.post(`/chats/${id}/messages`, { id: randomUUID(), text, attachmentIds });
  await idle(api, id);
  return (await items(api, id)).findLast(({ kind }) => kind === "assistant" || kind === "notice")?.text;
}

/** A variable as the agent's shell has it. It is read from a file, since a chat would hide a secret. */
export async function variableIn(api: Api, id: string, folder: string, name: string): Promise<string> {
  await api.send(id, `RUN printenv ${name} > seen.txt`);
  const watcher = await new Watcher(api, id).connect();
  await api.post(`/approvals/${await watcher.pending()}/decision`, { decision: "allow", revision: 1 });
  await idle(api, id);
  watcher.drop();
  return fs.readFileSync(join(folder, "seen.txt"), "utf8").trimEnd();
}
