import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "../../support/api";
import { SYNTHETIC_AGENT } from "../../support/clis";
import { editMonitor, type Venue } from "../../support/monitors";
import { addMonitor, SlowApp } from "../../support/slow-app";
import { insist, listAll } from "../faults/client";
import { seeded } from "../faults/load";
import type { Cluster } from "../rig/cluster";
import { until } from "../rig/member";
import { EVERY_MS, type Evidence } from "./judge";

export async function syntheticVenue(cluster: Cluster): Promise<Venue> {
  const { id } = await cluster.newChat("runner", { harness: "claude", command: SYNTHETIC_AGENT });
  const { projectId, agentId } = await cluster.api.get<Venue>(`/chats/${id}`);
  return { projectId, agentId };
}

/** Monitors on the shortest interval. Of every five, two act alone, two have each card approved, and one sees no change. */
export class Patrol {
  private readonly monitors: Evidence["monitors"] = [];
  private readonly approving: Promise<void>;
  private closed = false;

  private constructor(
    private readonly api: Api,
    private readonly projectId: string,
    readonly app: SlowApp,
  ) {
    this.approving = this.keepApproving();
  }

  static async start(cluster: Cluster, seed: string, count: number): Promise<Patrol> {
    const random = seeded(`${seed}/delays`);
    const venue = await syntheticVenue(cluster);
    const patrol = new Patrol(cluster.api, venue.projectId, await SlowApp.start(() => 300 + random(1200)));
    for (let i = 0; i < count; i++) {
      const monitor = await addMonitor(cluster.api, patrol.app, {
        ...venue,
        name: `patrol-${i}`,
        mode: i % 2 === 0 ? "auto" : "notify",
        schedule: { everySeconds: EVERY_MS / 1000 },
        steady: i % 5 === 4,
      });
      patrol.monitors.push(monitor);
      // Its first slot is a whole interval away.
      await cluster.api.post(`/monitors/${monitor.id}/runs`);
    }
    return patrol;
  }

  /** Waits until this many more actions have arrived. */
  async acts(count: number): Promise<void> {
    const goal = this.app.arrivals.length + count;
    await until("actions to arrive", () => this.app.arrivals.length >= goal);
  }

  /** Waits for the next post, and leaves it unanswered, so that a kill cannot come too late for it. */
  async holdPost(): Promise<void> {
    const usual = this.app.delayMs;
    await new Promise<void>((held) => {
      this.app.delayMs = (call) => {
        if (call === "read") return usual(call);
        this.app.delayMs = usual;
        held();
        return 60_000;
      };
    });
  }

  /** Puts the next slots off, lets the work run out, and deletes the monitors with their project. */
  async finish(): Promise<Evidence> {
    const { api, app, monitors } = this;
    const ofEach = async <T>(path: string) =>
      (await Promise.all(monitors.map(({ id }) => listAll<T>(api, path, `monitorId=${id}`)))).flat();
    try {
      const stoppedAt = Date.now();
      await until("the scheduler to have caught up", async () => {
        const all = await api.list<Evidence["monitors"][number]>(`/monitors?projectId=${this.projectId}`);
        return all.every(({ nextAt }) => Date.parse(nextAt) > stoppedAt);
      });
      for (const { id } of monitors) await editMonitor(api, id, { schedule: { everySeconds: 86_400 } });
      await until("every run and action to end", async () => {
        const running = await api.list("/runs?status=running");
        return running.length === 0 && (await api.list("/actions?status=proposed,cleared,sending")).length === 0;
      });
      const evidence: Evidence = {
        monitors,
        stoppedAt,
        runs: await ofEach("/runs"),
        actions: await ofEach("/actions"),
        tasks: await ofEach("/tasks"),
        arrivals: app.arrivals,
        overlaps: app.overlaps,
      };
      await api.call("DELETE", `/projects/${this.projectId}`);
      return evidence;
    } finally {
      this.closed = true;
      await this.approving;
      app.close();
    }
  }

  private async keepApproving(): Promise<void> {
    for (; !this.closed; await sleep(400)) {
      const cards = await this.api.list<{ id: string; projectId: string }>("/approvals?status=pending").catch(() => []);
      for (const { id } of cards.filter(({ projectId }) => projectId === this.projectId)) {
        await insist(this.api, `/approvals/${id}/decision`, { decision: "allow", revision: 1 });
      }
    }
  }
}
