import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Api } from "./api";
import { processesWith } from "./processes";
import type { Watcher } from "./watcher";

export const HARNESSES = ["claude", "codex"];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

interface OpenChat {
  id: string;
  folder: string;
  watcher: Watcher;
}

async function allow(api: Api, watcher: Watcher, remember = false) {
  await api.post(`/approvals/${await watcher.pending()}/decision`, { decision: "allow", revision: 1, remember });
}

/** Has the agent start a command that runs for minutes, and answers a way to tell whether it still does. */
export async function startJob(api: Api, chat: OpenChat) {
  const script = `job-${randomUUID()}.sh`;
  fs.writeFileSync(join(chat.folder, script), "touch started; for i in $(seq 300); do sleep 1; done\n");
  await api.send(chat.id, `RUN sh ${script}`);
  await allow(api, chat.watcher);
  await expect.poll(() => fs.existsSync(join(chat.folder, "started"))).toBe(true);
  return () => processesWith(script);
}

/** What a chat does with each real CLI, wherever the services run. */
export const SCENARIOS: Record<
  string,
  (api: Api, open: (env?: Record<string, string>) => Promise<OpenChat>) => Promise<void>
> = {
  async "a remembered command runs unasked, and its output hides the agent's secret"(api, open) {
    const secret = "sk-e2e-0123456789abcdef";
    const { id, folder, watcher } = await open({ MY_VALUE: secret });
    const command = "RUN printenv MY_VALUE | tee -a seen.txt; env | grep -c WARDROOM_ >> seen.txt";
    await api.send(id, command);
    await allow(api, watcher, true);
    await api.send(id, command);
    expect(await watcher.ending(2)).toBe("completed");

    expect(fs.readFileSync(join(folder, "seen.txt"), "utf8")).toBe(`${secret}\n0\n${secret}\n0\n`);
    const stored = JSON.stringify(await api.list(`/chats/${id}/items`));
    expect(stored).toContain("[redacted]");
    expect(stored).not.toContain(secret);
  },

  async "an attached picture reaches the model"(api, open) {
    const { id, watcher } = await open();
    const upload = await fetch(`${api.origin}/api/v1/chats/${id}/attachments?name=a.png&mediaType=image/png`, {
      method: "POST",
      headers: { authorization: `Bearer ${api.token}`, "content-type": "application/octet-stream" },
      body: Buffer.from(PIXEL, "base64"),
    });
    const attachment = (await upload.json()) as { id: string };
    await api.post(`/chats/${id}/messages`, { id: randomUUID(), text: "INFO", attachmentIds: [attachment.id] });
    await watcher.ending(1);
    expect(JSON.parse(watcher.texts("assistant").join("")).images).toBe(1);
  },

  async "Stop ends the command and holds the queue"(api, open) {
    const chat = await open();
    const job = await startJob(api, chat);
    await api.send(chat.id, "SAY held");
    await api.post(`/chats/${chat.id}/stop`);
    expect(await chat.watcher.ending(1)).toBe("interrupted");
    expect(job()).toEqual([]);
    expect(await api.get(`/chats/${chat.id}`)).toMatchObject({ status: "idle", queued: 1, queueHeld: true });

    await api.send(chat.id, "SAY next");
    await chat.watcher.ending(3);
    expect(chat.watcher.texts("assistant").slice(-2)).toEqual(["held", "next"]);
  },
};
