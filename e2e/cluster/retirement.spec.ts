import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./faults/client";
import { judge } from "./faults/judge";
import { seeded } from "./faults/load";
import { expect, test } from "./rig/fixtures";

const SEED = process.env.FAULT_SEED;
test.skip(!SEED, "scripts/faults runs it");

test("two collectors retire chats amid their messages, and no message is lost or run twice", async ({ cluster }) => {
  const { api } = cluster;
  const eager = ["collector-2", "collector-3"];
  await Promise.all(eager.map((name) => cluster.add("collector", name, { WARDROOM_IDLE_AFTER: "1s" })));
  const talk = async (runner: string, chat: number) => {
    const client = await Client.open(cluster, runner);
    const draw = seeded(`retirement/${SEED}/${chat}`);
    for (let message = 0; message < 10; message++) {
      await client.send("STREAM 5 0");
      // Around the moment of retirement, which comes 1 to 2 s after a turn.
      await sleep(1000 + draw(1500));
    }
    await expect.poll(() => api.get(`/chats/${client.id}`)).toMatchObject({ status: "idle", runtime: "dormant" });
    return client;
  };
  const clients = await Promise.all(["runner", "runner", "runner-2", "runner-2"].map(talk));

  await cluster.remove("collector-2");
  for (const client of clients) await client.send("STREAM 5 0");
  for (const client of clients) {
    await expect.poll(() => api.get(`/chats/${client.id}`)).toMatchObject({ status: "idle", runtime: "dormant" });
    expect(judge(await client.evidence())).toEqual([]);
    client.close();
  }
  await cluster.remove("collector-3");
});
