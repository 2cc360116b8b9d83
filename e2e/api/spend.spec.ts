import type { components } from "../../web/src/api/schema.gen";
import { expect, test } from "../support/fixtures";
import {
  answerOf,
  hookSignature,
  type MonitorRun,
  newMonitor,
  newVenue,
  runNow,
  StandInApp,
} from "../support/monitors";
import { Watcher } from "../support/watcher";
import { zoneFarFromMidnight } from "../support/zones";

type Report = components["schemas"]["SpendReport"];

const daily = { name: "Cap", period: "day", unit: "tokens", zone: zoneFarFromMidnight() };

// The scripted model reports 120 tokens for each request.
for (const harness of ["claude", "codex"]) {
  test(`${harness}: a budget warns, then stops the very next queued turn until it is raised`, async ({
    api,
    stack,
  }) => {
    const { id, agentId } = await api.newChat(stack.folder(), { harness });
    const budget = await api.post("/budgets", { ...daily, agentId, limit: 140 });
    const watcher = await new Watcher(api, id).connect();
    for (const word of ["one", "two", "three"]) await api.send(id, `SAY ${word}`);

    await expect
      .poll(() => api.get(`/chats/${id}`))
      .toMatchObject({ queued: 1, queueHeld: true, usage: { tokens: 240 } });
    await expect
      .poll(() => watcher.texts("notice"))
      .toEqual([expect.stringContaining("85%"), expect.stringContaining("used up")]);
    expect(watcher.texts("assistant")).toEqual(["one", "two"]);
    expect(await api.list("/budgets")).toMatchObject([{ used: 240, state: "reached" }]);

    await api.call("PUT", `/budgets/${budget.id}`, { ...daily, agentId, limit: 10_000 });
    await api.call("PATCH", `/chats/${id}`, { archived: true });
    await expect.poll(() => api.get(`/chats/${id}`)).toMatchObject({ runtime: "dormant" });
    await api.call("PATCH", `/chats/${id}`, { archived: false });
    await api.post(`/chats/${id}/queue/release`);
    await watcher.ending(3);
    const share = (await api.get<Report>(`/spend?days=2&zone=${daily.zone}`)).agents.find(
      (agent) => agent.id === agentId,
    );
    expect(share?.tokens).toBe(360);
    expect(share?.costUsd !== undefined).toBe(harness === "claude");
  });
}

test("a monitor over its budget skips its runs, with one notice, and holds no other back", async ({ api, stack }) => {
  const [app, venue] = [await StandInApp.connected(api), await newVenue(api, stack.folder())];
  const [capped, free] = [await newMonitor(api, venue, app), await newMonitor(api, venue, app)];
  await api.post("/budgets", { ...daily, period: "month", monitorId: capped.id, unit: "usd", limit: 0.000001 });

  const statuses = [];
  for (const { id } of [capped, capped, capped, free]) statuses.push((await runNow(api, id)).status);

  expect(statuses).toEqual(["ok", "skipped", "skipped", "ok"]);
  expect(await api.list("/alerts")).toMatchObject([{ title: "Orders is over budget" }]);
  expect((await api.get<Report>("/spend")).monitors).toContainEqual(
    expect.objectContaining({ id: capped.id, name: "Orders", tokens: 120 }),
  );
  const { path, secret } = await api.post<{ path: string; secret: string }>(`/monitors/${capped.id}/hook`);
  const time = `${Math.floor(Date.now() / 1000)}`;
  const headers = {
    "webhook-id": "a",
    "webhook-timestamp": time,
    "webhook-signature": `v1,${hookSignature(secret, "a", time, "down")}`,
  };
  const delivery = await fetch(api.origin + path, { method: "POST", body: "down", headers });
  const { runId } = (await delivery.json()) as { runId: string };
  await answerOf<MonitorRun>(
    api,
    `/runs/${runId}`,
    ({ stage, report }) => stage === "queued" && report?.sources.length,
  );
  await expect(api.post("/budgets", { ...daily, limit: 0 })).rejects.toThrow(/400.*above 0/);
});
