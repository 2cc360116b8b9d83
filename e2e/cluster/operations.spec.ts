import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { Client } from "./faults/client";
import { judge } from "./faults/judge";
import type { Cluster } from "./rig/cluster";
import { expect, test } from "./rig/fixtures";

/** The lines of a service's log that are whole. One that is not JSON throws. */
function logOf(cluster: Cluster, name: string): { message: string; mdc?: { requestId?: string } }[] {
  const lines = fs.readFileSync(cluster.member(name).log, "utf8").split("\n");
  return lines.slice(0, -1).map((line) => JSON.parse(line));
}

/** A series of a service's metrics, or undefined if it has none such. */
async function reading(cluster: Cluster, name: string, series: string): Promise<number | undefined> {
  const headers = { authorization: `Bearer ${cluster.secret(name, "metrics-token")}` };
  const text = await (await fetch(`${cluster.origin(name)}/q/metrics`, { headers })).text();
  const line = text.split("\n").find((line) => line.startsWith(`${series} `));
  return line === undefined ? undefined : Number(line.slice(series.length));
}

test("logs are JSON, and a request's id crosses Kafka to the runner's", async ({ cluster }) => {
  const client = await Client.open(cluster, "runner");
  const message = { id: randomUUID(), text: "STREAM 5 0" };
  const response = await cluster.api.request("POST", `/chats/${client.id}/messages`, message);
  const id = response.headers.get("x-request-id");
  expect(id).toBeTruthy();
  await client.watcher.ending(1);
  client.close();

  const about = logOf(cluster, "runner").filter(({ mdc }) => mdc?.requestId?.includes(`${id}`));
  expect(about.map(({ message }) => message)).toContain("Received StartTurn");
  for (const name of ["gateway", "session", "approval", "monitor"]) expect(logOf(cluster, name)).not.toEqual([]);
});

test("metrics count turns, delays and dead letters, and show that nothing waits", async ({ cluster }) => {
  const reports = '{service="session",topic="runtime-events",via="group"}';
  const counters = [
    ["session", 'wardroom_turns_total{status="completed"}'],
    ["session", `wardroom_topic_delay_seconds_count${reports}`],
    ["session", `wardroom_dead_letters_total${reports}`],
    ["gateway", 'wardroom_topic_delay_seconds_count{service="gateway",topic="chat-events",via="replica"}'],
  ] as const;
  const before = await Promise.all(counters.map(([name, series]) => reading(cluster, name, series)));

  const client = await Client.open(cluster, "runner");
  await cluster.broker.write("runner", "runtime-events", '{"cut off');
  await client.send("STREAM 5 0");
  expect(judge(await client.evidence())).toEqual([]);
  client.close();

  for (const [i, [name, series]] of counters.entries()) {
    await expect.poll(() => reading(cluster, name, series), series).toBeGreaterThan(before[i] ?? 0);
  }
  for (const series of [`wardroom_consumer_lag${reports}`, 'wardroom_outbox_age_seconds{service="session"}']) {
    await expect.poll(() => reading(cluster, "session", series), series).toBe(0);
  }
});

// No test before this one signs in.
test("each start logs a sign-in link, and the first sign-in ends them all", async ({ cluster }) => {
  const links = () => logOf(cluster, "gateway").flatMap(({ message }) => message.match(/http\S+#\S+/) ?? []);
  const signIn = async (link = "") =>
    (await cluster.api.request("POST", "/sign-in", { code: new URL(link).hash.slice(1) })).status;
  const restart = async () => {
    await cluster.member("gateway").kill();
    await cluster.member("gateway").start();
  };

  await restart();
  const logged = links();
  const [earlier, latest] = logged.slice(-2);
  expect(latest).toContain(`${cluster.api.origin}/sign-in#`);
  expect(await signIn(earlier)).toBe(204);
  expect(await signIn(latest)).toBe(401);

  await restart();
  expect(links()).toEqual(logged);
});
