import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../faults/load";
import type { Cluster } from "../rig/cluster";
import { until } from "../rig/member";
import type { Evidence } from "./judge";
import type { Patrol } from "./patrol";

const REPLICAS = ["monitor", "monitor-2"];

/**
 * Kills one replica or both, as the app answers a post, as it answers a read, or at any moment. The first wave takes both
 * in the middle of a post, for long enough to miss slots.
 */
export async function killRound(cluster: Cluster, patrol: Patrol, seed: string, wanted: number): Promise<number> {
  const random = seeded(`${seed}/monitors`);
  let kills = 0;
  while (kills < wanted) {
    const first = kills === 0;
    const wave = first || random(3) === 0 ? REPLICAS : REPLICAS.toSpliced(random(2), 1);
    const during = first ? "send" : (["send", "read", undefined] as const)[random(3)];
    const moment = random(during ? 250 : 5000);
    // Two whole intervals, however quickly the replicas start again.
    const downtime = first ? 21_000 : random(wave.length > 1 ? 15_000 : 1500);
    if (first) await patrol.holdPost();
    else if (during) await until(`a ${during}`, () => patrol.app.answering(during), 10);
    await sleep(moment);
    await Promise.all(wave.map((name) => cluster.member(name).kill()));
    kills += wave.length;
    await sleep(downtime);
    await Promise.all(wave.map((name) => cluster.member(name).start()));
    await patrol.acts(1);
    console.log(`${kills} kills: ${wave.join(", ")}, during ${during ?? "anything"}`);
  }
  return kills;
}

export function figures({ runs, actions, arrivals }: Evidence): Record<string, number> {
  const keys = new Set(arrivals.map(({ key }) => key));
  const names = [
    ...runs.flatMap(({ trigger, status }) => [`runs by ${trigger}`, `runs ${status}`]),
    ...actions.flatMap(({ id, status, carded }) => [
      carded ? "actions approved" : "actions automatic",
      `actions ${status}, ${keys.has(id) ? "arrived" : "not arrived"}`,
    ]),
  ];
  const figures: Record<string, number> = {};
  for (const name of names.sort()) figures[name] = (figures[name] ?? 0) + 1;
  return figures;
}
