import { HARNESSES, SCENARIOS } from "../support/scenarios";
import { Watcher } from "../support/watcher";
import { test } from "./rig/fixtures";

for (const harness of HARNESSES) {
  for (const [name, play] of Object.entries(SCENARIOS)) {
    test(`${harness}: ${name}`, ({ cluster }) =>
      play(cluster.api, async (env) => {
        const chat = await cluster.newChat("runner-2", { harness, env });
        return { ...chat, watcher: await new Watcher(cluster.api, chat.id).connect() };
      }));
  }
}
