import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../rig/cluster";
import { until } from "../rig/member";
import { Client } from "./client";
import type { Evidence } from "./judge";

/** Numbers from 0 up to a bound, the same for the same seed. */
export function seeded(seed: string): (bound: number) => number {
  let drawn = 0;
  return (bound) => createHash("sha256").update(`${seed}/${drawn++}`).digest().readUInt32BE() % bound;
}

/** A turn that runs, and two messages in the queue behind it. */
const OUTSTANDING = 3;

/** Two busy chats on each runner: numbered deltas stream, messages wait, and approvals are decided. */
export class Load {
  private sending = true;
  private senders = 0;
  private closed = false;
  private readonly work: Promise<unknown>;

  private constructor(
    readonly clients: Client[],
    seed: string,
  ) {
    this.work = Promise.all(
      clients.flatMap((client, i) => [
        this.keepSending(client, seeded(`${seed}/messages/${i}`), i),
        this.keepDeciding(client, seeded(`${seed}/decisions/${i}`)),
      ]),
    );
  }

  static async start(cluster: Cluster, seed: string): Promise<Load> {
    const clients: Client[] = [];
    for (const runner of ["runner", "runner", "runner-2", "runner-2"]) clients.push(await Client.open(cluster, runner));
    const load = new Load(clients, seed);
    await load.moves();
    return load;
  }

  /** Waits until every chat has shown something new. */
  async moves(): Promise<void> {
    const before = this.clients.map(({ progress }) => progress);
    await until("every chat to move", () => this.clients.every(({ progress }, i) => progress !== before[i]));
  }

  /** Waits until every chat has ended this many more turns. */
  async turns(count: number): Promise<void> {
    const goals = this.clients.map(({ watcher }) => ({ watcher, goal: watcher.endings.length + count }));
    await until("every chat to end a turn", () => goals.every(({ watcher, goal }) => watcher.endings.length >= goal));
  }

  /** Lets the queues run out. Only the first runner is ever killed, so the other's turns have no excuse. */
  async finish(runnerKills = 0): Promise<Evidence[]> {
    this.sending = false;
    try {
      await until("the last messages to be accepted", () => this.senders === 0);
      return await Promise.all(this.clients.map((each) => each.evidence(each.runner === "runner" ? runnerKills : 0)));
    } finally {
      this.closed = true;
      for (const client of this.clients) client.close();
      await this.work;
    }
  }

  private async keepSending(client: Client, random: (bound: number) => number, offset: number): Promise<void> {
    this.senders++;
    for (; this.sending; await sleep(50)) {
      if (client.unfinished >= OUTSTANDING) continue;
      const asks = (client.accepted.length + offset) % 3 === 0;
      await client.send(asks ? "ASK" : `STREAM ${10 + random(40)} 25 ${5 + random(30)}`);
    }
    this.senders--;
  }

  private async keepDeciding(client: Client, random: (bound: number) => number): Promise<void> {
    for (; !this.closed; await sleep(400)) await client.decide(random(2) === 0);
  }
}
