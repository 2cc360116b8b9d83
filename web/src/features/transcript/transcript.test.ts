import { describe, expect, it } from "vitest";
import type { ChatEvent, Item } from "@/api/types";
import { fromPage, withEvents, withOlderPage } from "./transcript";

const item = (id: string, second: number, rest: Partial<Item> = {}): Item => ({
  id,
  kind: "assistant",
  status: "running",
  createdAt: new Date(second * 1000).toISOString(),
  ...rest,
});
const changed = (seq: number, item: Item): ChatEvent => ({ type: "item", seq, item });
const text = (seq: number, itemId: string, text: string): ChatEvent => ({ type: "text", seq, itemId, text });

describe("live events", () => {
  const start = fromPage({ items: [item("a", 10, { text: "one" }), item("b", 11)], seq: 5, next: "older" });

  it("append text once, however often they are delivered", () => {
    const events = [text(5, "a", "one"), text(6, "a", " two"), text(7, "a", " three")];
    const after = withEvents(withEvents(start, events), events);
    expect(after.items.get("a")?.text).toBe("one two three");
    expect(after.seq).toBe(7);
  });

  it("keep the text of an update without one, and replace every other field", () => {
    const titled = withEvents(start, [changed(6, item("a", 10, { title: "Title" }))]);
    const done = withEvents(titled, [changed(7, item("a", 99, { status: "completed" }))]);
    expect(done.items.get("a")).toEqual(item("a", 10, { status: "completed", text: "one" }));
  });

  it("leave other rows and the layout as the same objects", () => {
    const after = withEvents(start, [text(6, "b", "x")]);
    expect(after.items.get("a")).toBe(start.items.get("a"));
    expect(after.layout).toBe(start.layout);
  });

  it("pass over items of a page that is not loaded", () => {
    const after = withEvents(start, [changed(6, item("old", 1)), text(7, "old", "x"), changed(8, item("c", 12))]);
    expect(after.layout.rows).toEqual(["a", "b", "c"]);
    expect(after.seq).toBe(8);
  });

  it("show an item with an earlier time when there is no older page", () => {
    const whole = fromPage({ items: [item("a", 10)], seq: 1, next: null });
    expect(withEvents(whole, [changed(2, item("b", 9))]).layout.rows).toEqual(["a", "b"]);
  });

  it("put a subagent's work inside it, but not its approvals", () => {
    const { layout } = withEvents(start, [
      changed(6, item("work", 12, { parentId: "a" })),
      changed(7, item("ask", 13, { parentId: "a", kind: "approval" })),
    ]);
    expect(layout.rows).toEqual(["a", "b", "ask"]);
    expect(layout.children.get("a")).toEqual(["work"]);
  });
});

describe("an older page", () => {
  const start = fromPage({ items: [item("new", 10, { parentId: "old" })], seq: 5, next: "older" });

  it("goes in front and takes in its children", () => {
    expect(start.layout.rows).toEqual(["new"]);
    const after = withOlderPage(start, { items: [item("first", 1), item("old", 2)], seq: 5, next: null }, []);
    expect(after.layout.rows).toEqual(["first", "old"]);
    expect(after.older).toBeUndefined();
  });

  it("gets the events that overtook it", () => {
    const meanwhile = [text(6, "old", "b"), text(7, "old", "c"), text(8, "new", "z")];
    const page = { items: [item("old", 1, { text: "ab" })], seq: 6, next: null };
    const after = withOlderPage(withEvents(start, meanwhile), page, meanwhile);
    expect([...after.items.values()].map(({ text }) => text)).toEqual(["abc", "z"]);
  });

  it("does not get again the events that it overtook", () => {
    const loaded = withOlderPage(start, { items: [item("old", 1, { text: "ab" })], seq: 7, next: null }, []);
    const after = withEvents(loaded, [text(6, "new", "z"), text(7, "old", "b"), text(8, "old", "c")]);
    expect([...after.items.values()].map(({ text }) => text)).toEqual(["abc", "z"]);
  });
});
