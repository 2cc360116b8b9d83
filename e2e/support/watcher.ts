import { once } from "node:events";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import type { Api } from "./api";

export interface Item {
  id: string;
  kind: string;
  status: string;
  text?: string;
  detail?: { message?: { delivery: string }; approval?: { status: string }; notice?: { code: string } };
}

type ChatEvent = { seq: number } & (
  | { type: "item"; item: Item }
  | { type: "text"; itemId: string; text: string }
  | { type: "approval"; approvalId: string; revision: number; status: string }
  | { type: "turn"; status: string }
);

/** A script that follows one chat on the live socket, and resumes by `seq` when it connects again. */
export class Watcher {
  readonly items = new Map<string, Item>();
  readonly approvals = new Map<string, string>();
  readonly endings: string[] = [];
  readonly faults: string[] = [];
  socket?: WebSocket;
  seq = 0;

  constructor(
    private readonly api: Api,
    private readonly chatId: string,
  ) {}

  async connect(): Promise<this> {
    const socket = new WebSocket(`${this.api.origin.replace("http", "ws")}/api/v1/live`);
    this.socket = socket;
    socket.on("error", () => {});
    socket.on("message", (data) => {
      if (this.socket !== socket) return;
      for (const event of JSON.parse(String(data)).events ?? []) this.apply(event);
    });
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", token: this.api.token }));
    socket.send(JSON.stringify({ type: "watch", chatId: this.chatId, after: this.seq }));
    return this;
  }

  drop(): void {
    this.socket?.terminate();
    this.socket = undefined;
  }

  texts(kind: string): string[] {
    return [...this.items.values()].filter((item) => item.kind === kind).map(({ text = "" }) => text.trim());
  }

  /** Waits for this many turns to have ended, and answers how the last of them did. */
  async ending(count: number): Promise<string | undefined> {
    await expect.poll(() => this.endings.length, { timeout: 60_000, intervals: [25] }).toBeGreaterThanOrEqual(count);
    expect(this.faults).toEqual([]);
    return this.endings[count - 1];
  }

  async pending(): Promise<string> {
    const find = () => [...this.approvals].find(([, status]) => status === "pending")?.[0];
    await expect.poll(find, { intervals: [25] }).toBeDefined();
    return find() ?? "";
  }

  private apply(event: ChatEvent): void {
    if (event.seq !== this.seq + 1) this.faults.push(`seq went from ${this.seq} to ${event.seq}`);
    this.seq = event.seq;
    if (event.type === "item") this.items.set(event.item.id, { ...this.items.get(event.item.id), ...event.item });
    if (event.type === "approval") this.approvals.set(event.approvalId, event.status);
    if (event.type === "turn" && event.status !== "started") this.endings.push(event.status);
    if (event.type === "text") {
      const item = this.items.get(event.itemId);
      if (item) item.text += event.text;
      else this.faults.push(`text for the unknown item ${event.itemId}`);
    }
  }
}
