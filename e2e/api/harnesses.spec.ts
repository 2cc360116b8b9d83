import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { Api } from "../support/api";
import { expect, test } from "../support/fixtures";
import { processesWith } from "../support/processes";
import type { Stack } from "../support/stack";
import { type Item, Watcher } from "../support/watcher";

const HARNESSES = ["claude", "codex"];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async function open(stack: Stack, harness: string, env?: Record<string, string>) {
  const folder = stack.folder("my 文档");
  const { id } = await stack.api.newChat(folder, { harness, env });
  return { id, folder, watcher: await new Watcher(stack.api, id).connect() };
}

async function allow(api: Api, watcher: Watcher, remember = false) {
  await api.post(`/approvals/${await watcher.pending()}/decision`, { decision: "allow", revision: 1, remember });
}

/** Has the agent start a command that runs for minutes, and answers a way to tell whether it still does. */
async function startJob(stack: Stack, chat: Awaited<ReturnType<typeof open>>) {
  const script = `job-${randomUUID()}.sh`;
  fs.writeFileSync(join(chat.folder, script), "touch started; for i in $(seq 300); do sleep 1; done\n");
  await stack.api.send(chat.id, `RUN sh ${script}`);
  await allow(stack.api, chat.watcher);
  await expect.poll(() => fs.existsSync(join(chat.folder, "started"))).toBe(true);
  return () => processesWith(script);
}

for (const harness of HARNESSES) {
  test(`${harness}: a remembered command runs unasked, and its output hides the agent's secret`, async ({
    stack,
    api,
  }) => {
    const secret = "sk-e2e-0123456789abcdef";
    const { id, folder, watcher } = await open(stack, harness, { MY_VALUE: secret });
    const command = "RUN printenv MY_VALUE | tee -a seen.txt; env | grep -c WARDROOM_ >> seen.txt";
    await api.send(id, command);
    await allow(api, watcher, true);
    await api.send(id, command);
    expect(await watcher.ending(2)).toBe("completed");

    expect(fs.readFileSync(join(folder, "seen.txt"), "utf8")).toBe(`${secret}\n0\n${secret}\n0\n`);
    const stored = JSON.stringify(await api.list(`/chats/${id}/items`));
    expect(stored).toContain("[redacted]");
    expect(stored).not.toContain(secret);
  });

  test(`${harness}: an attached picture reaches the model`, async ({ stack, api }) => {
    const { id, watcher } = await open(stack, harness);
    const upload = await fetch(`${api.origin}/api/v1/chats/${id}/attachments?name=a.png&mediaType=image/png`, {
      method: "POST",
      headers: { authorization: `Bearer ${api.token}`, "content-type": "application/octet-stream" },
      body: Buffer.from(PIXEL, "base64"),
    });
    const attachment = (await upload.json()) as { id: string };
    await api.post(`/chats/${id}/messages`, { id: randomUUID(), text: "INFO", attachmentIds: [attachment.id] });
    await watcher.ending(1);
    expect(JSON.parse(watcher.texts("assistant").join("")).images).toBe(1);
  });

  test(`${harness}: Stop ends the command and holds the queue`, async ({ stack, api }) => {
    const chat = await open(stack, harness);
    const job = await startJob(stack, chat);
    await api.send(chat.id, "SAY held");
    await api.post(`/chats/${chat.id}/stop`);
    expect(await chat.watcher.ending(1)).toBe("interrupted");
    expect(job()).toEqual([]);
    expect(await api.get(`/chats/${chat.id}`)).toMatchObject({ status: "idle", queued: 1, queueHeld: true });

    await api.send(chat.id, "SAY next");
    await chat.watcher.ending(3);
    expect(chat.watcher.texts("assistant").slice(-2)).toEqual(["held", "next"]);
  });
}

for (const signal of ["SIGKILL", "SIGINT"] as const) {
  test(`after ${signal} text is kept, cards expire, no process is left, and each agent remembers`, async ({
    stack,
    api,
  }) => {
    const scenes = await Promise.all(
      HARNESSES.map(async (harness) => {
        const [talking, working, asking] = [
          await open(stack, harness),
          await open(stack, harness),
          await open(stack, harness),
        ];
        await api.send(talking.id, "SAY earlier");
        await api.send(talking.id, "SLOW 900");
        await api.send(talking.id, "RECALL");
        await api.send(asking.id, "RUN touch never.txt");
        await expect.poll(() => talking.watcher.texts("assistant")[1] ?? "").toContain("3");
        return { talking, asking, job: await startJob(stack, working), card: await asking.watcher.pending() };
      }),
    );
    await stack.restart(signal);

    for (const { talking, asking, job, card } of scenes) {
      const shown = talking.watcher.texts("assistant")[1];
      const kept = (await api.list<Item>(`/chats/${talking.id}/items`)).filter(({ kind }) => kind === "assistant")[1];
      expect(kept).toMatchObject({ status: "interrupted", text: expect.stringMatching(`^${shown}`) });
      expect(job()).toEqual([]);

      await talking.watcher.connect();
      await talking.watcher.ending(3);
      expect(talking.watcher.endings).toEqual(["completed", "interrupted", "completed"]);
      expect(talking.watcher.texts("assistant").at(-1)).toMatch(/^RECALLED:.*SAY earlier/);

      await asking.watcher.connect();
      await asking.watcher.ending(1);
      expect(asking.watcher.approvals.get(card)).toBe("expired");
    }
    await expect.poll(() => api.list("/approvals?status=pending")).toEqual([]);
  });
}

test("a CLI that is set up for a model provider of its own counts as signed in", async ({ api }) => {
  const [host] = await api.list("/hosts");
  expect(await api.get(`/hosts/${host?.id}/harnesses`)).toMatchObject({
    harnesses: HARNESSES.map((harness) => ({ harness, signIn: "signedIn" })),
  });
});

test("claude: a plan's approval holds the plan", async ({ stack, api }) => {
  const { id, watcher } = await open(stack, "claude");
  await api.call("PUT", `/chats/${id}/settings`, { permissionMode: "plan" });
  await api.send(id, 'CALL ExitPlanMode {"plan":"Round up."}');
  await watcher.pending();
  expect(await api.list("/approvals?status=pending")).toMatchObject([
    { kind: "plan", arguments: { plan: "Round up." } },
  ]);
});
