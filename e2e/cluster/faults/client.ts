import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { Api } from "../../support/api";
import { SYNTHETIC_AGENT } from "../../support/clis";
import { type Item, Watcher } from "../../support/watcher";
import type { Cluster } from "../rig/cluster";
import { until } from "../rig/member";
import type { Evidence } from "./judge";

/** Repeats a request until it gets an answer that is no server error. */
export async function insist(api: Api, path: string, body: unknown): Promise<{ status: number; text: string }> {
  let answer = { status: 0, text: "" };
  await until(
    `an answer to ${path}`,
    async () => {
      const response = await api.request("POST", path, body);
      answer = { status: response.status, text: await response.text() };
      return answer.status < 500;
    },
    500,
  );
  return answer;
}

export async function listAll<T>(api: Api, path: string, filter = ""): Promise<T[]> {
  const all: T[] = [];
  for (let before = ""; ; ) {
    const { items, next } = await api.get<{ items: T[]; next?: string }>(
      `${path}?limit=500${filter && `&${filter}`}${before}`,
    );
    all.unshift(...items);
    if (!next) return all;
    before = `&before=${encodeURIComponent(next)}`;
  }
}

/** The fields that matter here, of the lines that the agent reads and saves. */
interface Line {
  type: string;
  message?: { content: string | { text?: string }[] };
  response?: { request_id: string; response?: { behavior?: string } };
}

function readLines(file: string): Line[] {
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

function textsOf(lines: Line[], type: string): string[] {
  return lines
    .filter((line) => line.type === type)
    .map(({ message: { content } = { content: "" } }) =>
      typeof content === "string" ? content : content.map(({ text = "" }) => text).join(""),
    );
}

/** One chat with the synthetic agent, and a client that never gives up: it reconnects, and retries with the same id. */
export class Client {
  readonly accepted: Evidence["accepted"] = [];
  readonly watcher: Watcher;
  private readonly decisions: Evidence["decisions"] = [];
  private readonly reconnecting: NodeJS.Timeout;

  private constructor(
    private readonly api: Api,
    readonly id: string,
    readonly runner: string,
    private readonly agentState: string,
  ) {
    this.watcher = new Watcher(api, id);
    this.reconnecting = setInterval(() => {
      const { socket } = this.watcher;
      if (!socket || socket.readyState === socket.CLOSED) this.watcher.connect().catch(() => {});
    }, 300).unref();
  }

  static async open(cluster: Cluster, runner: string, api = cluster.api): Promise<Client> {
    const state = fs.mkdtempSync(join(cluster.setting(runner, "HOME"), "agent-"));
    const { id } = await cluster.newChat(runner, {
      harness: "claude",
      // The agent ignores the flag, which marks it in the process table.
      command: [...SYNTHETIC_AGENT, `--in=${state}`],
      env: { SYNTH_STATE_DIR: state, CLAUDE_CONFIG_DIR: state, SYNTH_INPUT_LOG: join(state, "input.jsonl") },
    });
    return new Client(api, id, runner, state);
  }

  get unfinished(): number {
    return this.accepted.length - this.watcher.endings.length;
  }

  /** Changes whenever anything is shown. */
  get progress(): number {
    return this.watcher.seq;
  }

  async send(script: string): Promise<void> {
    const message = { id: randomUUID(), text: `Message ${this.accepted.length}: ${script}` };
    const { status, text } = await insist(this.api, `/chats/${this.id}/messages`, message);
    if (status !== 202) throw new Error(`A message was refused with ${status} ${text}`);
    this.accepted.push(message);
  }

  /** Two people answer each open card at once, and disagree. */
  async decide(allowFirst: boolean): Promise<void> {
    for (const [approvalId, status] of this.watcher.approvals) {
      if (status !== "pending") continue;
      const attempts = [allowFirst, !allowFirst].map(async (allowed) => {
        const body = { decision: allowed ? "allow" : "deny", revision: 1 };
        const { status, text } = await insist(this.api, `/approvals/${approvalId}/decision`, body);
        if (status < 300) this.decisions.push({ approvalId, allowed });
        else if (status !== 409) throw new Error(`A decision was refused with ${status} ${text}`);
      });
      await Promise.all(attempts);
    }
  }

  prompts(): string[] {
    return textsOf(readLines(join(this.agentState, "input.jsonl")), "user");
  }

  /** The messages that the agent has finished writing. */
  said(): string[] {
    const files = fs.readdirSync(this.agentState, { recursive: true, encoding: "utf8" });
    const sessions = files.filter((file) => file.startsWith("projects") && file.endsWith(".jsonl"));
    return sessions.flatMap((file) => textsOf(readLines(join(this.agentState, file)), "assistant"));
  }

  stored(): Promise<Item[]> {
    return listAll(this.api, `/chats/${this.id}/items`);
  }

  async evidence(runnerKills = 0): Promise<Evidence> {
    const { items, endings, faults } = this.watcher;
    await until(`the turns of chat ${this.id} to end`, () => this.unfinished <= 0);
    await until("the client to catch up", async () => {
      return (await this.api.get<{ seq: number }>(`/chats/${this.id}`)).seq === this.progress;
    });
    await until("every approval to be closed", async () => {
      const pending = await this.api.list<{ chatId: string }>("/approvals?status=pending");
      return pending.every(({ chatId }) => chatId !== this.id);
    });
    const audit = await listAll<{ chatId?: string }>(this.api, "/audit");
    const answers = readLines(join(this.agentState, "input.jsonl")).flatMap(({ response }) =>
      response ? [{ requestId: response.request_id, allowed: response.response?.behavior === "allow" }] : [],
    );
    return {
      accepted: this.accepted,
      decisions: this.decisions,
      seen: [...items.values()],
      endings,
      socketFaults: faults,
      stored: await this.stored(),
      audited: audit.filter(({ chatId }) => chatId === this.id).length,
      prompts: this.prompts(),
      answers,
      said: this.said(),
      runnerKills,
    };
  }

  close(): void {
    clearInterval(this.reconnecting);
    this.watcher.drop();
  }
}
