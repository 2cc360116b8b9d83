import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SYNTHETIC_AGENT } from "../support/clis";
import { Sshd } from "../support/sshd";
import { ask } from "../support/talk";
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

test("a host that is short of memory loses its longest idle runtime, and none that has a goal", async ({ cluster }) => {
  const { api } = cluster;
  const sshd = await Sshd.start("http://127.0.0.1:1");
  const room = join(sshd.home, "room");
  const makeRoomFor = (runtimes: number) => {
    fs.writeFileSync(`${room}.new`, `${runtimes}`);
    fs.renameSync(`${room}.new`, room);
  };
  makeRoomFor(4);
  // With more runtimes than it has room for, the host reads 1 kB short of its reserve of 10%.
  sshd.replace(
    "grep",
    `case "$*" in */proc/meminfo*) ;; *) exec /usr/bin/grep "$@" ;; esac
    [ "$(ps -Aww -o command= | /usr/bin/grep -c -e '--i[n]=${sshd.home}')" -gt "$(cat ${room})" ] && left=999999 || left=5000000
    printf '/proc/meminfo:%s kB\\n' 'MemTotal: 10000000' "MemAvailable: $left"`,
  );
  const hostId = await sshd.addTo(api, (await cluster.host("runner")).id);
  const chats = new Map<string, string>();
  const idOf = (name: string) => chats.get(name) ?? "";
  const live = async () => {
    const names = [];
    for (const [name, id] of chats) {
      if ((await api.get<{ runtime: string }>(`/chats/${id}`)).runtime !== "dormant") names.push(name);
    }
    return names;
  };
  try {
    for (const name of ["goal", "used again", "oldest", "newer"]) {
      const folder = sshd.folder(name);
      const command = [...SYNTHETIC_AGENT, `--in=${folder}`];
      const env = { SYNTH_STATE_DIR: folder, CLAUDE_CONFIG_DIR: folder };
      chats.set(name, (await api.newChat(folder, { harness: "claude", command, env }, hostId)).id);
      if (name === "goal") await api.call("PUT", `/chats/${idOf(name)}/goal`, { objective: "Count the boats" });
      await ask(api, idOf(name), "STREAM 5 0");
    }
    await ask(api, idOf("used again"), "STREAM 5 0");
    // Any runtime that has been idle for 10 s may go, so after this only their order decides.
    await sleep(10_000);
    expect(await live()).toHaveLength(4);

    makeRoomFor(3);
    await expect.poll(live).toEqual(["goal", "used again", "newer"]);
    makeRoomFor(2);
    await expect.poll(live).toEqual(["goal", "used again"]);
    makeRoomFor(0);
    await expect.poll(live).toEqual(["goal"]);

    await api.call("DELETE", `/chats/${idOf("goal")}/goal`);
    await expect.poll(live).toEqual([]);
  } finally {
    for (const id of chats.values()) await api.call("DELETE", `/chats/${id}`);
    await sshd.dispose();
  }
});
