import fs from "node:fs";
import { join } from "node:path";
import { ROOT, SYNTHETIC_AGENT } from "../support/clis";
import { expect, test } from "../support/fixtures";
import { type Item, Watcher } from "../support/watcher";

const agent = { harness: "claude", command: SYNTHETIC_AGENT };

/** Fails unless the texts hold the deltas 0 to count - 1, each once and in order. */
function expectDeltas(texts: string[], count: number) {
  const numbers = [...texts.join("").matchAll(/\[(\d+):/g)].map(([, number]) => Number(number));
  expect(numbers.findIndex((number, i) => number !== i)).toBe(-1);
  expect(numbers.length).toBe(count);
}

test("a client that keeps losing its link gets every delta once", async ({ stack, api }) => {
  const { id } = await api.newChat(stack.folder(), agent);
  const watcher = await new Watcher(api, id).connect();
  await api.send(id, "STREAM 8000 2000 300");
  await expect
    .poll(
      async () => {
        watcher.drop();
        await watcher.connect();
        return watcher.endings;
      },
      { intervals: [5, 20, 70] },
    )
    .toEqual(["completed"]);
  expect(watcher.faults).toEqual([]);
  expectDeltas(watcher.texts("assistant"), 8000);
});

test("a client that stops reading holds nobody up, and misses nothing", async ({ stack, api }) => {
  const { id } = await api.newChat(stack.folder(), agent);
  const [quick, stalled] = [await new Watcher(api, id).connect(), await new Watcher(api, id).connect()];
  stalled.socket?.pause();
  await api.send(id, "STREAM 600000 0 200000");
  await quick.ending(1);
  expect(stalled.endings).toEqual([]);

  stalled.socket?.resume();
  await stalled.ending(1);
  const stored = (await api.list<Item>(`/chats/${id}/items`)).filter(({ kind }) => kind === "assistant");
  for (const texts of [quick.texts("assistant"), stalled.texts("assistant"), stored.map(({ text = "" }) => text)]) {
    expectDeltas(texts, 600_000);
  }
});

test("the web app is generated from the OpenAPI document that the server publishes", async ({ api }) => {
  const committed = JSON.parse(fs.readFileSync(join(ROOT, "web/openapi.json"), "utf8"));
  expect(await api.get("/openapi.json")).toEqual(committed);
});
