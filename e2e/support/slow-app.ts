import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "./api";
import { POST_WEBHOOK, type Venue } from "./monitors";

export interface Arrival {
  key: string;
  text: string;
}

export type Call = "read" | "send";

/** Someone else's app, slow enough for a kill to land between a call and its answer. Each monitor has a name in it. */
export class SlowApp {
  readonly arrivals: Arrival[] = [];
  /** The names that were read twice at once. */
  readonly overlaps: string[] = [];
  /** What each name's source says. */
  readonly sources = new Map<string, () => string>();
  private readonly open: Record<Call, Set<string>> = { read: new Set(), send: new Set() };
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  private constructor(public delayMs: (call: Call) => number) {}

  static async start(delayMs: (call: Call) => number): Promise<SlowApp> {
    const app = new SlowApp(delayMs);
    await once(app.server.listen(0, "127.0.0.1"), "listening");
    return app;
  }

  /** The settings of an integration. */
  settings(name: string) {
    const url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/${name}`;
    return { url, webhookUrl: url };
  }

  answering(call: Call): boolean {
    return this.open[call].size > 0;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const name = request.url?.slice(1) ?? "";
    const call = request.method === "GET" ? "read" : "send";
    if (call === "send") {
      const { text } = (await json(request)) as { text: string };
      this.arrivals.push({ key: `${request.headers["idempotency-key"]}`, text });
    } else if (this.open.read.has(name)) {
      this.overlaps.push(name);
    }
    this.open[call].add(name);
    await Promise.race([sleep(this.delayMs(call), null, { ref: false }), once(response, "close")]);
    this.open[call].delete(name);
    response.setHeader("content-type", "text/plain").end(call === "read" ? this.sources.get(name)?.() : "");
  }
}

/** Its source has the synthetic agent ask for one post, with a new text at each reading unless it is `steady`. */
export async function addMonitor(
  api: Api,
  app: SlowApp,
  { name, steady, ...fields }: Venue & { name: string; mode: string; schedule: object; steady?: boolean },
) {
  const { id: integrationId } = await api.post("/integrations", { kind: "http", name, settings: app.settings(name) });
  let readings = 0;
  app.sources.set(name, () => {
    const action = { integrationId, capability: POST_WEBHOOK, arguments: { text: `${name} ${readings++}` } };
    return `SAY ${JSON.stringify({ status: "ok", summary: "Seen.", actions: steady ? [] : [action] })}`;
  });
  const monitor = await api.post<{ id: string; nextAt: string }>("/monitors", {
    ...fields,
    name,
    instruction: "Watch it.",
    sources: [integrationId],
    grants: [{ integrationId, capability: POST_WEBHOOK }],
    caps: { perRun: 1, perDay: 10_000 },
  });
  return { ...monitor, integrationId };
}
