import { beforeEach, describe, expect, it } from "vitest";
import type { ChatEvent, Item, ItemPage, ToolCall } from "@/api/types";
import { arrange, type Entry, idsOf, pathTo } from "./layout";
import { standsOut, summarise } from "./summary";
import { fromPage, type Transcript, withEvents, withNewerPage, withOlderPage } from "./transcript";

const item = (id: string, second: number, rest: Partial<Item> = {}): Item => ({
  id,
  kind: "assistant",
  status: "running",
  createdAt: new Date(second * 1000).toISOString(),
  ...rest,
});
const changed = (seq: number, item: Item): ChatEvent => ({ type: "item", seq, item });
const text = (seq: number, itemId: string, text: string): ChatEvent => ({ type: "text", seq, itemId, text });
const shape = (entries: Entry[] = []) => entries.map((entry) => idsOf(entry).join("+") || entry.kind);
const page = (items: Item[], seq: number, rest: Partial<ItemPage> = {}) => ({
  items,
  seq,
  turns: [],
  next: null,
  ...rest,
});
const tool = (id: string, category: ToolCall["category"], rest: Partial<Item> = {}, exitCode?: number) =>
  item(id, 10, {
    kind: "tool",
    status: "completed",
    detail: { tool: { name: id, category, changes: [], outputCut: false, exitCode } },
    ...rest,
  });
const ended = (seq: number, afterItemId: string): ChatEvent => ({
  type: "turn",
  seq,
  details: { afterItemId, status: "completed", startedAt: `${seq}`, endedAt: `${seq}` },
});

describe("live events", () => {
  let start: Transcript;
  beforeEach(() => {
    start = fromPage({ turns: [], items: [item("a", 10, { text: "one" }), item("b", 11)], seq: 5, next: "older" });
  });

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
    const other = start.items.get("a");
    const after = withEvents(start, [text(6, "b", "x")]);
    expect(after.items.get("a")).toBe(other);
    expect(after.layout).toBe(start.layout);
  });

  it("pass over items of a page that is not loaded", () => {
    const after = withEvents(start, [changed(6, item("old", 1)), text(7, "old", "x"), changed(8, item("c", 12))]);
    expect(shape(after.layout.rows)).toEqual(["a", "b", "c"]);
    expect(after.seq).toBe(8);
  });

  it("show an item with an earlier time when there is no older page", () => {
    const whole = fromPage({ turns: [], items: [item("a", 10)], seq: 1, next: null });
    expect(shape(withEvents(whole, [changed(2, item("b", 9))]).layout.rows)).toEqual(["a", "b"]);
  });

  it("put a subagent's work inside it, but not its approvals", () => {
    const { layout } = withEvents(start, [
      changed(6, item("work", 12, { parentId: "a" })),
      changed(7, item("ask", 13, { parentId: "a", kind: "approval" })),
    ]);
    expect(shape(layout.rows)).toEqual(["a", "b", "ask"]);
    expect(shape(layout.children.get("a"))).toEqual(["work"]);
  });
});

describe("an older page", () => {
  let start: Transcript;
  beforeEach(() => {
    start = fromPage({ turns: [], items: [item("new", 10, { parentId: "old" })], seq: 5, next: "older" });
  });

  it("goes in front and takes in its children", () => {
    expect(shape(start.layout.rows)).toEqual(["new"]);
    const after = withOlderPage(
      start,
      { turns: [], items: [item("first", 1), item("old", 2)], seq: 5, next: null },
      [],
    );
    expect(shape(after.layout.rows)).toEqual(["first", "old"]);
    expect(after.older).toBeUndefined();
  });

  it("gets the events that overtook it", () => {
    const meanwhile = [text(6, "old", "b"), text(7, "old", "c"), text(8, "new", "z")];
    const page = { turns: [], items: [item("old", 1, { text: "ab" })], seq: 6, next: null };
    const after = withOlderPage(withEvents(start, meanwhile), page, meanwhile);
    expect([...after.items.values()].map(({ text }) => text)).toEqual(["abc", "z"]);
  });

  it("does not get again the events that it overtook", () => {
    const loaded = withOlderPage(start, { turns: [], items: [item("old", 1, { text: "ab" })], seq: 7, next: null }, []);
    const after = withEvents(loaded, [text(6, "new", "z"), text(7, "old", "b"), text(8, "old", "c")]);
    expect([...after.items.values()].map(({ text }) => text)).toEqual(["abc", "z"]);
  });
});

describe("a stretch in the middle of a chat", () => {
  const middle = () => fromPage(page([item("a", 10, { text: "a" })], 5, { next: "older", newer: "newer" }));

  it("follows its own items, and takes no new ones across the gap", () => {
    const after = withEvents(middle(), [text(6, "a", "+"), changed(7, item("far", 99)), ended(8, "far")]);
    expect(shape(after.layout.rows)).toEqual(["a"]);
    expect(after.items.get("a")?.text).toBe("a+");
  });

  it("joins the end with all that happened while the last page was on its way", () => {
    const meanwhile = [
      text(6, "b", "1"),
      text(7, "b", "2"),
      text(8, "a", "+"),
      changed(9, item("c", 12, { text: "c" })),
      ended(10, "c"),
    ];
    const last = page([item("b", 11, { text: "b1" })], 6, { next: "b" });
    const after = withEvents(withNewerPage(withEvents(middle(), meanwhile), last, meanwhile), [
      changed(11, item("d", 13, { text: "d" })),
    ]);
    expect([...after.items.values()].map(({ text }) => text)).toEqual(["a+", "b12", "c", "d"]);
    expect(shape(after.layout.rows)).toEqual(["a", "b", "c", "turn", "d"]);
    expect(after).toMatchObject({ older: "older", newer: undefined });
  });
});

describe("steps", () => {
  const work = [
    tool("read", "read"),
    item("thought", 10, { kind: "reasoning" }),
    tool("run", "command"),
    tool("edit", "edit"),
    item("agent", 10, { kind: "subagent" }),
    tool("inner1", "read", { parentId: "agent" }),
    tool("inner2", "read", { parentId: "agent" }),
    tool("last", "web"),
  ];

  it("are grouped up to an edit, a subagent or a turn's end, alike when they arrive one by one", () => {
    const events = [
      ...work.map((one, index) => changed(index + 1, one)),
      ended(20, "last"),
      changed(21, tool("next", "web")),
    ];
    const live = events.reduce((so, event) => withEvents(so, [event]), fromPage(page([], 0)));
    expect(shape(live.layout.rows)).toEqual(["read+thought+run", "edit", "agent", "last", "turn", "next"]);
    expect(shape(live.layout.children.get("agent"))).toEqual(["inner1+inner2"]);
    expect(live.layout).toEqual(arrange(live));
    expect(pathTo(live, "inner2").map(({ id, entry }) => [id, entry.key])).toEqual([
      ["agent", "agent"],
      ["inner2", "inner1"],
    ]);
  });

  it("keep their rows when an older page ends with more of them", () => {
    const start = fromPage(page([tool("c", "read"), tool("d", "read")], 5, { next: "older" }));
    const after = withOlderPage(start, page([tool("a", "read"), tool("b", "read")], 5), []);
    expect(shape(after.layout.rows)).toEqual(["a+b", "c+d"]);
  });

  it("are summed up, with each file once, and what runs or failed stands out", () => {
    const steps = [
      ...["x", "y", "x"].map((title, index) => tool(`r${index}`, "read", { title })),
      tool("exit", "command", {}, 2),
      tool("busy", "command", { status: "running" }),
      tool("grep", "search", { status: "failed" }),
    ];
    expect(summarise(steps)).toEqual({ calls: 6, deeds: "Read 2 files, ran 2 commands, searched once", failed: 2 });
    expect(steps.filter(standsOut).map(({ id }) => id)).toEqual(["exit", "busy", "grep"]);
  });
});
