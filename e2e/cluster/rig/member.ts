import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Far above a start on an idle machine, since several JVMs may be starting on two cores. */
const PATIENCE_MS = 240_000;

/** Waits for a condition. One that throws, as a request to a dead server does, is not met yet. */
export async function until(what: string, condition: () => unknown, intervalMs = 200): Promise<void> {
  let failure: unknown;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(intervalMs)) {
    try {
      if (await condition()) return;
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}`, { cause: failure });
}

export function processTable(): { pid: number; parent: number; command: string }[] {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,command="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}

export interface Recipe {
  command: string[];
  env: NodeJS.ProcessEnv;
  ready(): Promise<unknown>;
  /** Whether its children are part of the server, and die with it. */
  forks?: boolean;
  stopSignal?: NodeJS.Signals;
}

/** One container's process. As under Compose's restart policy, it starts again if it ends by itself. */
export class Member {
  /** How often it ended without being told to. */
  crashes = 0;
  private process?: ChildProcess;

  constructor(
    readonly name: string,
    readonly log: string,
    readonly recipe: Recipe,
  ) {}

  get pid(): number | undefined {
    return this.process?.pid;
  }

  launch(): void {
    const [file = "", ...args] = this.recipe.command;
    const log = fs.openSync(this.log, "a");
    const process = spawn(file, args, { cwd: "/", env: this.recipe.env, stdio: ["ignore", log, log] });
    fs.closeSync(log);
    this.process = process;
    process.once("exit", async () => {
      if (this.process !== process) return;
      this.crashes++;
      await sleep(500);
      if (this.process === process) this.launch();
    });
  }

  ready(): Promise<void> {
    return until(`${this.name} to be ready (its log is ${this.log})`, this.recipe.ready);
  }

  async start(): Promise<void> {
    this.launch();
    await this.ready();
  }

  async kill(): Promise<void> {
    if (this.recipe.forks) {
      // Frozen first, so that it neither forks again nor tidies up after its children.
      this.process?.kill("SIGSTOP");
      const children = processTable().filter(({ parent }) => parent === this.pid);
      for (const { pid } of children) process.kill(pid, "SIGKILL");
    }
    await this.end("SIGKILL");
  }

  stop(): Promise<void> {
    return this.end(this.recipe.stopSignal ?? "SIGTERM");
  }

  private async end(signal: NodeJS.Signals): Promise<void> {
    const process = this.process;
    this.process = undefined;
    if (process?.kill(signal)) await once(process, "exit");
  }
}
