import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { Client } from "./faults/client";
import { judge } from "./faults/judge";
import type { Cluster } from "./rig/cluster";
import { expect, test } from "./rig/fixtures";
import { openCommand, sealReport, signToken } from "./rig/keys";
import { until } from "./rig/member";

const [A, B] = ["runner", "runner-2"];
const keyOf = (cluster: Cluster, runner: string) => cluster.secret(runner, `runner-key-${runner}`);
/** All that a runner's agents can read of its secrets. */
const secretsOf = (cluster: Cluster, runner: string) =>
  fs.readdirSync(cluster.setting(runner, "WARDROOM_SECRETS")).map((name) => cluster.secret(runner, name));
const status = async (url: string, token: string) =>
  (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).status;

test("a runner cannot fetch another's launch or files", async ({ cluster }) => {
  const { id } = await cluster.newChat(A, { harness: "claude" });
  const upload = await fetch(`${cluster.api.origin}/api/v1/chats/${id}/attachments?name=a.txt&mediaType=text/plain`, {
    method: "POST",
    headers: { authorization: `Bearer ${cluster.api.token}`, "content-type": "application/octet-stream" },
    body: "private",
  });
  const attachment = (await upload.json()) as { id: string };
  for (const path of ["launch", `attachments/${attachment.id}`]) {
    const url = `${cluster.origin("session")}/internal/session/runtimes/${id}/${path}`;
    const fetchAs = (runner: string, secret: string) => status(url, signToken(secret, "runner", "session", runner));
    expect(await fetchAs(A, keyOf(cluster, A))).toBe(200);
    expect(await fetchAs(B, keyOf(cluster, B))).toBe(404);
    for (const secret of secretsOf(cluster, B)) expect(await fetchAs(A, secret)).toBe(401);
  }
});

test("a runner cannot call another's routes", async ({ cluster }) => {
  const url = `${cluster.origin(A)}/internal/runner/folders`;
  expect(await status(url, signToken(keyOf(cluster, A), "session", "runner", A))).toBe(200);
  for (const secret of secretsOf(cluster, B)) {
    for (const subject of [A, B, "../broker-runner"]) {
      expect(await status(url, signToken(secret, "session", "runner", subject))).toBe(401);
    }
  }
});

test("a runner cannot read another's prompts", async ({ cluster }) => {
  const records: Buffer[] = [];
  const consumer = cluster.broker
    .client("runner", 5)
    .consumer({ groupId: `runner.${randomUUID()}`, maxWaitTimeInMs: 200 });
  await consumer.connect();
  await consumer.subscribe({ topic: "runner-commands", fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message }) => void records.push(message.value ?? Buffer.of()) });

  const client = await Client.open(cluster, A);
  const word = randomUUID();
  await client.send(`SAY ${word}`);
  const readWith = (secret: string) => records.some((record) => openCommand(secret, record).includes(word));
  await until("the prompt to open with its own runner's key", () => readWith(keyOf(cluster, A)));
  await until("the turn to end", () => client.unfinished === 0);
  await consumer.disconnect();
  client.close();

  expect(records.filter((record) => record.includes(word))).toEqual([]);
  expect(secretsOf(cluster, B).filter(readWith)).toEqual([]);
});

test("a runner cannot report as another", async ({ cluster }) => {
  const { broker } = cluster;
  const before = await broker.count("dead-letters");
  // Accepted, this would rename the host, and leave its real runner an earlier life that nobody hears.
  const heartbeat = { number: 1, name: "taken", url: cluster.origin(B), welcomed: true, leaving: false, chats: [] };
  const report = { runnerId: A, epoch: Date.now() * 2, outputs: [], heartbeat };
  const forged = [
    JSON.stringify(report),
    sealReport(keyOf(cluster, B), B, report),
    ...secretsOf(cluster, B).map((secret) => sealReport(secret, A, report)),
  ];
  // Its own key does pass, for a report that says nothing.
  const empty = { runnerId: A, epoch: 0, outputs: [] };
  for (const record of [sealReport(keyOf(cluster, A), A, empty), ...forged]) {
    await broker.write("runner", "runtime-events", record);
  }
  await expect.poll(() => broker.count("dead-letters")).toBeGreaterThanOrEqual(before + forged.length);

  const client = await Client.open(cluster, A);
  await client.send("STREAM 5 0");
  expect(judge(await client.evidence())).toEqual([]);
  client.close();
  expect(await broker.count("dead-letters")).toBe(before + forged.length);
});
