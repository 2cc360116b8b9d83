import { expect, test } from "../support/fixtures";
import { HARNESSES, SCENARIOS, startJob } from "../support/scenarios";
import type { Stack } from "../support/stack";
import { type Item, Watcher } from "../support/watcher";

async function open(stack: Stack, harness: string, env?: Record<string, string>) {
  const folder = stack.folder("my 文档");
  const { id } = await stack.api.newChat(folder, { harness, env });
  return { id, folder, watcher: await new Watcher(stack.api, id).connect() };
}

for (const harness of HARNESSES) {
  for (const [name, play] of Object.entries(SCENARIOS)) {
    test(`${harness}: ${name}`, ({ stack, api }) => play(api, (env) => open(stack, harness, env)));
  }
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
        return { talking, asking, job: await startJob(api, working), card: await asking.watcher.pending() };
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
    // OpenCode is not on this PATH.
    harnesses: [
      ...HARNESSES.map((harness) => ({ harness, signIn: "signedIn" })),
      { harness: "opencode", signIn: "unknown" },
    ],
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
