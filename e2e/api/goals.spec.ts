import fs from "node:fs";
import { join } from "node:path";
import type { components } from "../../web/src/api/schema.gen";
import type { Api } from "../support/api";
import { OPENCODE } from "../support/clis";
import { expect, test } from "../support/fixtures";
import { ask, items } from "../support/talk";
import { zoneFarFromMidnight } from "../support/zones";

type Chat = components["schemas"]["Chat"];

const chat = (api: Api, id: string) => api.get<Chat>(`/chats/${id}`);
const until = (api: Api, id: string, state: Record<string, unknown>) =>
  expect.poll(() => chat(api, id), { intervals: [50] }).toMatchObject(state);
const setGoal = (api: Api, id: string, objective: string, tokenBudget?: number) =>
  api.call("PUT", `/chats/${id}/goal`, { objective, tokenBudget });
const texts = async (api: Api, id: string, kind: string) =>
  (await items(api, id)).filter((item) => item.kind === kind).map(({ text }) => text);

// The scripted model reports 120 tokens for each request.
test("claude: a budget stops the running turn, and the queue waits until it is raised", async ({ api, stack }) => {
  const folder = stack.folder();
  fs.writeFileSync(join(folder, "notes"), "tides");
  const { id } = await api.newChat(folder, { harness: "claude" });
  await setGoal(api, id, `READ ${folder}/notes\nTHEN\nSLOW 600\nThat is all.`, 100);
  await api.send(id, "What is the goal?");

  await until(api, id, { status: "idle", queued: 1, queueHeld: true, goal: { status: "overBudget" } });
  expect(await texts(api, id, "notice")).toEqual([
    expect.stringContaining("120 tokens of its budget of 100"),
    "Stopped.",
  ]);
  // The request that was cut short counts too, if it had begun.
  const used = (await chat(api, id)).goal?.tokensUsed ?? 0;
  await api.send(id, "And now?");
  expect(await chat(api, id)).toMatchObject({ status: "idle", queued: 2 });
  await expect(api.post(`/chats/${id}/goal/resume`)).rejects.toThrow(/409.*its budget of 100/);

  await setGoal(api, id, "Answer with\nSAY told\nand no more.", 1000);
  await until(api, id, {
    status: "idle",
    queued: 0,
    goal: { status: "active", tokensUsed: used + 240, selfDriven: false },
  });
  expect((await texts(api, id, "assistant")).slice(-2)).toEqual(["told", "told"]);

  expect((await chat(api, id)).keptAliveBy).toContain("goal");

  await api.post(`/chats/${id}/stop`);
  expect(await ask(api, id, "Something else")).toBe("ok");
  expect((await chat(api, id)).goal).toMatchObject({ status: "paused", tokensUsed: used + 240 });
  expect((await chat(api, id)).keptAliveBy).not.toContain("goal");
  await expect(setGoal(api, id, " ")).rejects.toThrow(/400.*objective must not be empty/);
  await expect(setGoal(api, id, "More", 0)).rejects.toThrow(/400.*tokenBudget/);
});

test("opencode: a budget stops the running turn", async ({ api, stack }) => {
  const { id } = await api.newChat(stack.folder(), OPENCODE);
  await setGoal(api, id, 'CALL todowrite {"todos":[]}\nTHEN\nSLOW 600\nThat is all.', 100);
  await api.send(id, "What is the goal?");

  // OpenCode is slow to start.
  await expect.poll(async () => (await chat(api, id)).goal?.status, { timeout: 50_000 }).toBe("overBudget");
  await until(api, id, { status: "idle" });
  expect(await texts(api, id, "notice")).toEqual([
    expect.stringContaining("120 tokens of its budget of 100"),
    "Stopped.",
  ]);
});

test("codex: it drives its own goal, which outlives its process, and Stop pauses it", async ({ api, stack }) => {
  const { id } = await api.newChat(stack.folder(), { harness: "codex" });
  await setGoal(api, id, "Count the boats", 300);
  await until(api, id, { status: "idle", goal: { status: "overBudget", tokensUsed: 360, selfDriven: true } });
  expect(await texts(api, id, "user")).toEqual(["Count the boats"]);
  expect((await texts(api, id, "assistant")).length).toBeGreaterThanOrEqual(3);

  const retire = async () => {
    await api.call("PATCH", `/chats/${id}`, { archived: true });
    await until(api, id, { runtime: "dormant", status: "idle" });
    await api.call("PATCH", `/chats/${id}`, { archived: false });
  };
  await retire();
  await setGoal(api, id, "Count the boats");
  await expect.poll(async () => (await chat(api, id)).goal?.tokensUsed, { intervals: [50] }).toBeGreaterThan(600);
  await api.post(`/chats/${id}/stop`);
  await until(api, id, { status: "idle", goal: { status: "paused" } });
  expect(await ask(api, id, "SAY still here")).toBe("still here");
  expect((await chat(api, id)).goal?.status).toBe("paused");

  await retire();
  await api.call("DELETE", `/chats/${id}/goal`);
  await setGoal(api, id, "Count the gulls", 200);
  await until(api, id, { status: "idle", goal: { objective: "Count the gulls", tokensUsed: 240 } });
});

test("codex: a spend budget pauses its goal, and is not fought", async ({ api, stack }) => {
  const { id, agentId } = await api.newChat(stack.folder(), { harness: "codex" });
  await api.post("/budgets", {
    name: "Cap",
    period: "month",
    unit: "tokens",
    zone: zoneFarFromMidnight(),
    agentId,
    limit: 200,
  });
  await setGoal(api, id, "Count the boats");
  await until(api, id, { status: "idle", goal: { status: "paused" } });

  await api.post(`/chats/${id}/goal/resume`);
  await until(api, id, { status: "idle", queued: 1, queueHeld: true });
});

test("codex with its goals turned off has them kept for it", async ({ api, stack }) => {
  const { id } = await api.newChat(stack.folder(), { harness: "codex", command: ["codex", "--disable", "goals"] });
  await setGoal(api, id, "Count the boats", 100);
  await until(api, id, { status: "idle", goal: { status: "overBudget", tokensUsed: 120, selfDriven: false } });
});
