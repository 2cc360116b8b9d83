import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import type { Api } from "./api";

/** A script at a terminal's socket, which resumes by offset when it connects again. */
export class Typist {
  private readonly typist = randomUUID();
  private pieces: Buffer[] = [];
  private input = Buffer.alloc(0);
  private typed = 0;
  socket?: WebSocket;
  offset?: number;
  /** Each time that output did not go on where it had stopped: what the screen was told to begin with. */
  readonly prefaces: string[] = [];
  exit?: { status?: number; linkLost: boolean };
  /** Whether it tells the runner what it has shown. */
  keepsUp = true;

  constructor(
    private readonly api: Api,
    readonly id: string,
  ) {}

  static async open(api: Api, place: object, route = "/terminals") {
    return new Typist(api, (await api.post(route, place)).id).connect();
  }

  get text() {
    this.pieces = [Buffer.concat(this.pieces)];
    return String(this.pieces[0]);
  }

  /** @param forgetful sends all its input again, as if nothing had been confirmed */
  async connect(forgetful = false): Promise<this> {
    this.drop();
    const socket = new WebSocket(`${this.api.origin.replace("http", "ws")}/api/v1/terminals/${this.id}/socket`, {
      headers: { authorization: `Bearer ${this.api.token}` },
    });
    this.socket = socket;
    socket.on("error", () => {});
    socket.on("message", (data: Buffer, binary) => this.socket === socket && this.receive(data, binary));
    await once(socket, "open");
    if (forgetful) this.typed = 0;
    this.tell({ type: "hello", typist: this.typist, typed: this.typed, after: this.offset });
    if (this.typed < this.input.length) socket.send(this.input.subarray(this.typed));
    return this;
  }

  drop() {
    this.socket?.terminate();
    this.socket = undefined;
  }

  tell(frame: object) {
    this.socket?.send(JSON.stringify(frame));
  }

  type(keys: string) {
    this.input = Buffer.concat([this.input, Buffer.from(keys)]);
    this.socket?.send(Buffer.from(keys));
  }

  /** Types a line, and waits for new output that matches. */
  async run(line: string, output: RegExp) {
    const before = this.text.length;
    this.type(`${line}\r`);
    await this.shows(output, before);
  }

  shows(output: RegExp, from = 0) {
    return expect
      .poll(() => output.test(this.text.slice(from)) || this.text.slice(-2000), { intervals: [25] })
      .toBe(true);
  }

  private receive(data: Buffer, binary: boolean) {
    if (binary) {
      this.pieces.push(data);
      this.offset = (this.offset ?? 0) + data.length;
      if (this.keepsUp) this.tell({ type: "shown", offset: this.offset });
      return;
    }
    const frame = JSON.parse(String(data));
    if (frame.type === "typed") this.typed = frame.offset;
    if (frame.type === "exit") this.exit = frame.exit;
    if (frame.type !== "start") return;
    this.offset = frame.from;
    if (typeof frame.preface === "string") this.prefaces.push(frame.preface);
  }
}
