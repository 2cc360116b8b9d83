import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ApiProblem } from "@/api/problem";
import { Shelf } from "@/lib/storage";
import { Outbox, type Outgoing } from "./outbox";

function browser() {
  const stored = new Map<string, string>();
  const world = {
    full: false,
    stored,
    posted: [] as Outgoing[],
    answer: (_: Outgoing): ApiProblem | undefined => undefined,
    openPage: () =>
      new Outbox(new Shelf("outbox", storage), async (message) => {
        world.posted.push(message);
        const problem = world.answer(message);
        if (problem) throw problem;
      }),
  };
  const storage: Storage = {
    get length() {
      return stored.size;
    },
    // Browsers promise no order of keys.
    key: (index) => [...stored.keys()].at(-1 - index) ?? null,
    getItem: (key) => stored.get(key) ?? null,
    setItem(key, value) {
      if (world.full) throw new DOMException("full", "QuotaExceededError");
      stored.set(key, value);
    },
    removeItem: (key) => void stored.delete(key),
    clear: () => stored.clear(),
  };
  return world;
}

const settle = () => vi.advanceTimersByTimeAsync(0);
const states = (outbox: Outbox) => outbox.messages.get().map(({ state }) => state);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("sends what a closed page left, in order and under the same ids", async () => {
  const world = browser();
  world.answer = ApiProblem.unreachable;
  const closed = world.openPage();
  for (const text of ["one", "two", "three"]) closed.add("chat", text, []);
  await settle();
  expect(world.posted.map(({ text }) => text)).toEqual(["one"]);
  expect(states(closed)).toEqual(["waiting", "waiting", "waiting"]);

  world.answer = () => undefined;
  world.posted = [];
  world.openPage().flush();
  await settle();
  expect(world.posted).toEqual(closed.messages.get());
  expect(world.stored.size).toBe(0);
});

it.each([0, 401, 429, 502])("tries again by itself after status %i", async (status) => {
  const world = browser();
  world.answer = () => (world.posted.length < 3 ? new ApiProblem(status, "Not now.") : undefined);
  const outbox = world.openPage();
  outbox.add("chat", "one", []);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(world.posted).toHaveLength(3);
  expect(new Set(world.posted.map(({ id }) => id)).size).toBe(1);
  expect(outbox.messages.get()).toEqual([]);
});

it("keeps a refused message, through a reload, until the person retries it", async () => {
  const world = browser();
  world.answer = () => new ApiProblem(409, "This chat is archived.");
  world.openPage().add("chat", "one", []);
  await settle();
  const outbox = world.openPage();
  outbox.flush();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(outbox.messages.get()).toMatchObject([{ state: "failed", problem: "This chat is archived." }]);
  expect(world.posted).toHaveLength(1);

  world.answer = () => undefined;
  outbox.retry(world.posted[0]?.id ?? "");
  await settle();
  expect(states(outbox)).toEqual(["accepted"]);
});

it("does not let one chat hold up another", async () => {
  const world = browser();
  world.answer = ({ chatId }) => (chatId === "stuck" ? new ApiProblem(503, "Not now.") : undefined);
  const outbox = world.openPage();
  outbox.add("stuck", "one", []);
  outbox.add("free", "two", []);
  await settle();
  expect(states(outbox)).toEqual(["waiting", "accepted"]);
});

it("still sends when the storage is full, and says that the message is not stored", async () => {
  const world = browser();
  world.full = true;
  const outbox = world.openPage();
  outbox.add("chat", "one", []);
  expect(outbox.messages.get()).toMatchObject([{ unsaved: true }]);
  await settle();
  expect(states(outbox)).toEqual(["accepted"]);
});
