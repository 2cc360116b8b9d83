import fs from "node:fs";
import { join } from "node:path";
import type { components } from "../../web/src/api/schema.gen";
import type { Api } from "../support/api";
import { expect, test } from "../support/fixtures";
import { Plans } from "../support/plans";
import { ask } from "../support/talk";

type Allowance = components["schemas"]["Allowance"];

const list = (api: Api) => api.list<Allowance>("/allowances");

async function refresh(api: Api, force = false) {
  const [{ agentId, hostId } = {}] = await list(api);
  return (await api.post<{ items: Allowance[] }>("/allowances/refresh", { agentId, hostId, force })).items;
}

const minutesUntil = (time = "") => Math.round((Date.parse(time) - Date.now()) / 60_000);

for (const harness of ["claude", "codex"]) {
  test(`${harness}: a turn tells of the allowance, and a CLI that cannot be asked says why`, async ({ api, stack }) => {
    const env: Record<string, string> = { ...stack.plans.fence };
    if (harness === "claude") {
      // Only a subscription is told of its allowance, so this one does without the home's API key.
      Object.assign(env, {
        CLAUDE_CONFIG_DIR: stack.folder(),
        CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token",
        ANTHROPIC_BASE_URL: stack.modelUrl,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      });
    }
    const { id } = await api.newChat(stack.folder(), { harness, env });
    expect(await list(api)).toMatchObject([{ rings: [], due: true, problem: "It has not been read yet." }]);
    expect(await refresh(api)).toMatchObject([
      { provider: harness, rings: [], due: false, problem: expect.stringMatching(/subscription|ChatGPT sign-in/) },
    ]);

    await ask(api, id, "LIMIT 42\nSAY hi");
    const [seen] = await list(api);
    expect(seen).toMatchObject({ due: false, rings: [{ name: "5 hours", usedPercent: 42, stale: false }] });
    expect(seen?.problem).toBeUndefined();
    expect(minutesUntil(seen?.rings[0]?.resetsAt)).toBe(60);
  });
}

test("codex is asked for the allowance of its own sign-in", async ({ api, stack }) => {
  const home = stack.folder();
  const claims = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "dummy" } };
  const id_token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.dummy`;
  const tokens = { id_token, access_token: Plans.KEY, refresh_token: "dummy", account_id: "dummy" };
  fs.writeFileSync(join(home, "auth.json"), JSON.stringify({ tokens, last_refresh: new Date() }));
  const config = fs.readFileSync(join(stack.home, ".codex/config.toml"), "utf8");
  fs.writeFileSync(join(home, "config.toml"), `chatgpt_base_url = "${stack.plans.url}/backend-api"\n${config}`);
  await api.post("/agents", { name: "Plus", harness: "codex", env: { CODEX_HOME: home, ...stack.plans.fence } });

  expect(await refresh(api)).toMatchObject([{ provider: "codex", rings: [{ name: "Week", usedPercent: 64 }] }]);
});

test("plans are read with the agent's keys, only when wanted, and a failure keeps the last reading", async ({
  api,
  stack: { plans },
}) => {
  const env = { ANTHROPIC_BASE_URL: `${plans.url}/anthropic`, ANTHROPIC_AUTH_TOKEN: Plans.KEY };
  const { id } = await api.post("/agents", {
    name: "Both",
    harness: "claude",
    env: { ...env, OPENCODE_API_KEY: Plans.KEY },
  });
  plans.asked.length = 0;
  await list(api);
  expect(plans.asked).toEqual([]);

  const [minimax, go] = await refresh(api);
  expect(minimax).toMatchObject({
    provider: "minimax",
    rings: [
      { name: "5 hours", usedPercent: 30 },
      { name: "Week", usedPercent: 91 },
    ],
  });
  expect(minutesUntil(minimax?.rings[0]?.resetsAt)).toBe(120);
  expect(go?.rings.map(({ name, usedPercent, stale }) => [name, usedPercent, stale])).toEqual([
    ["5 hours", undefined, true],
    ["Week", 12.5, false],
  ]);
  await refresh(api);
  expect(plans.asked).toEqual(["/minimax", "/opencode"]);

  plans.down = true;
  const [failed] = await refresh(api, true).finally(() => {
    plans.down = false;
  });
  expect(failed).toMatchObject({ rings: minimax?.rings, problem: "127.0.0.1 answered 503." });

  await api.call("PUT", `/agents/${id}`, { name: "Both", env: { ...env, ANTHROPIC_AUTH_TOKEN: "sk-cp-another" } });
  expect(await refresh(api)).toMatchObject([{ rings: [], problem: expect.stringContaining("does not accept") }]);
});

test("an agent without a key has MiniMax's plan read by the host's mmx", async ({ api, stack }) => {
  const mmx = join(stack.home, "bin/mmx");
  const install = (script: string) => fs.writeFileSync(mmx, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const plan = { model_remains: [{ model_name: "general", current_weekly_remaining_percent: 75 }] };
  await api.post("/agents", { name: "Hermes", harness: "hermes" });
  try {
    install(`[ "$*" = "quota show --output json --non-interactive" ] && echo '${JSON.stringify(plan)}'`);
    expect(await refresh(api)).toMatchObject([{ provider: "minimax", rings: [{ name: "Week", usedPercent: 25 }] }]);

    install("echo 'No credentials found.' >&2; exit 3");
    expect(await refresh(api, true)).toMatchObject([{ problem: expect.stringContaining("No credentials found.") }]);
  } finally {
    fs.rmSync(mmx);
  }
});
