import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const HOUR = 3_600_000;

const minimax = (now: number) => ({
  base_resp: { status_code: 0 },
  model_remains: [
    {
      model_name: "general",
      start_time: now - 3 * HOUR,
      end_time: now + 2 * HOUR,
      weekly_end_time: now + 80 * HOUR,
      current_interval_remaining_percent: 70,
      current_weekly_remaining_percent: 9,
    },
    { model_name: "video", current_interval_status: 3, current_interval_remaining_percent: 100 },
  ],
});

const opencode = (now: number) => ({
  usage: {
    rolling: { status: "ok", percent: 55, resetsAt: new Date(now - HOUR).toISOString() },
    weekly: { status: "ok", percent: 12.5, resetsAt: new Date(now + 50 * HOUR).toISOString() },
  },
});

const chatgpt = (now: number) => ({
  plan_type: "plus",
  rate_limit: {
    allowed: true,
    limit_reached: false,
    primary_window: {
      used_percent: 64,
      limit_window_seconds: 604_800,
      reset_after_seconds: 3600,
      reset_at: Math.floor((now + HOUR) / 1000),
    },
  },
});

const ROUTES: Record<string, (now: number) => unknown> = {
  "/minimax": minimax,
  "/opencode": opencode,
  "/backend-api/wham/usage": chatgpt,
};

/** Stands in for the providers that are asked for allowances. As a CLI's proxy, it lets nothing through. */
export class Plans {
  static readonly KEY = "sk-cp-dummy-plan-key";
  readonly asked: string[] = [];
  down = false;
  url = "";

  private readonly server = createServer(({ url = "", headers }, response) => {
    // Codex makes calls of its own, which may come after its test has ended.
    if (!url.startsWith("/backend-api")) this.asked.push(url);
    const answer = ROUTES[url];
    const status = this.down ? 503 : !answer ? 404 : headers.authorization === `Bearer ${Plans.KEY}` ? 200 : 401;
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify(status === 200 ? answer?.(Date.now()) : {}));
  });

  /** @returns the settings that point a runner at it */
  async start() {
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return {
      WARDROOM_ALLOWANCE_MINIMAX_URL: `${this.url}/minimax`,
      WARDROOM_ALLOWANCE_OPENCODE_URL: `${this.url}/opencode`,
    };
  }

  /** For an agent whose CLI believes that it is signed in, and would otherwise call its provider. */
  get fence() {
    return { HTTPS_PROXY: this.url, NO_PROXY: "127.0.0.1" };
  }
}
