import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiProblem } from "@/api/problem";
import type { MessageDraft, SentDraft } from "@/api/types";
import { EMPTY, merge } from "./merge";
import { Draft, type Kept, type Save } from "./syncedDraft";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const content = (text: string) => ({ text, attachments: [] });

test.each([
  ["edits in different places", "one two three", "ONE two three", "one two THREE", "ONE two THREE"],
  ["two endings", "Fix it", "Fix it today", "Fix it well", "Fix it well\n\ntoday"],
  ["two beginnings from nothing", "", "mine", "theirs", "theirs\n\nmine"],
  ["one that continues the other", "", "read the tide table", "read the", "read the tide table"],
  ["a word that only starts the other", "", "no", "nothing", "nothing\n\nno"],
  ["an addition to what was sent", "Fix it", "Fix it and test", "", "and test"],
  ["an addition to sent Chinese", "修复潮汐表。", "修复潮汐表。谢谢", "", "谢谢"],
  ["an addition while the next was begun", "Fix it", "Fix it and test", "Ship", "Ship\n\nand test"],
  ["additions at both ends of what was sent", "Fix the table", "Now Fix the table twice", "", "Now twice"],
  ["a new text that shares a word with what was sent", "Fix the table", "Ship the chart", "", "Ship the chart"],
  ["a rewrite of what was sent", "Do delete it", "Do not delete it", "", "Do not delete it"],
  ["nothing added to what was sent", "Fix it", "Fix", "", ""],
])("merges %s", (_, base, mine, theirs, merged) => {
  expect(merge(content(base), content(mine), content(theirs), false).text).toBe(merged);
});

test("keeps the files that either added, and drops those that either removed", () => {
  const files = (ids: string) => ({
    text: "",
    attachments: [...ids].map((id) => ({ id, name: id, mediaType: "text/plain", size: 1 })),
  });
  expect(merge(files("abc"), files("abm"), files("bct"), false)).toEqual(files("btm"));
});

/** The rules that PersonalTest holds the real one to. */
class Server {
  draft: MessageDraft = { ...EMPTY, revision: 0 };
  private last?: string;
  private readonly saves = new Map<object, string>();

  save(device: object, { id, revision, text, attachments }: Save) {
    if (revision === this.draft.revision) {
      this.draft = { text, attachments, revision: revision + 1 };
      this.last = id;
      this.saves.set(device, id);
    }
    return { saved: this.saves.get(device) === id, draft: this.draft };
  }

  accept(sent?: SentDraft) {
    if (!sent || (sent.revision !== this.draft.revision && (!sent.saveId || sent.saveId !== this.last))) return;
    this.draft = { ...EMPTY, revision: this.draft.revision + 1 };
    this.last = undefined;
  }
}

class Device {
  link: "up" | "down" | "loses answers" = "up";
  stored?: Kept;
  draft = this.openTab();

  constructor(private readonly server: Server) {}

  openTab() {
    const ask = async <T>(request: () => T) => {
      const answer = this.link === "down" ? undefined : request();
      if (!answer || this.link !== "up") throw ApiProblem.unreachable();
      return answer;
    };
    const keep = (kept?: Kept) => {
      this.stored = structuredClone(kept);
      return true;
    };
    return new Draft(
      { keep, fetch: () => ask(() => this.server.draft), save: (save) => ask(() => this.server.save(this, save)) },
      this.stored,
    );
  }

  get text() {
    return this.draft.content.get().text;
  }

  type(more: string) {
    this.draft.change({ text: this.text + more });
  }

  send() {
    this.draft.spend((sent) => this.server.accept(sent));
  }
}

function devices() {
  const server = new Server();
  return { server, laptop: new Device(server), phone: new Device(server) };
}

test("a save whose answer was lost does not bring back what another device then sent", async () => {
  const { laptop, phone } = devices();
  phone.link = "loses answers";
  phone.type("Fix it");
  await phone.draft.sync();
  await laptop.draft.sync();
  expect(laptop.text).toBe("Fix it");
  laptop.send();
  phone.link = "up";
  phone.draft = phone.openTab();
  await phone.draft.sync();
  expect([phone.text, phone.stored]).toEqual(["", undefined]);
});

test("the next message is kept whole, though it repeats the one just sent", async () => {
  const { server, laptop } = devices();
  laptop.type("Go on");
  await laptop.draft.sync();
  laptop.send();
  laptop.type("Go on");
  await vi.runAllTimersAsync();
  expect([laptop.text, server.draft.text]).toEqual(["Go on", "Go on"]);
});

test("a tab that is typing is not overwritten by what another tab wrote before it heard", async () => {
  const { laptop } = devices();
  laptop.type("Fix");
  const stale = laptop.stored;
  laptop.type(" it");
  laptop.draft.adopt(stale);
  laptop.draft.adopt(undefined);
  expect([laptop.text, laptop.stored?.text]).toEqual(["Fix it", "Fix it"]);
});

test("whatever the links do, devices agree in the end and every word typed is there", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    let state = seed;
    const pick = <T>(...options: T[]) => {
      state = (state * 48271) % 2147483647;
      return options[state % options.length] as T;
    };
    const { server, laptop, phone } = devices();
    const typed: string[] = [];
    const sent: string[] = [];
    for (let step = 0; step < 30; step++) {
      const device = pick(laptop, phone);
      const act = pick("type", "type", "sync", "sync", "link", "reload", "send");
      if (act === "type") device.type(` w${typed.push(`w${typed.length + 1}`)}`);
      else if (act === "sync") await device.draft.sync();
      else if (act === "link") device.link = pick<Device["link"]>("up", "down", "loses answers");
      else if (act === "reload") device.draft = device.openTab();
      else if (sent.push(device.text)) device.send();
    }
    laptop.link = phone.link = "up";
    for (const device of Array(4).fill([laptop, phone]).flat()) await device.draft.sync();
    expect([laptop.text, phone.text], `seed ${seed}`).toEqual([server.draft.text, server.draft.text]);
    const left: string[] = laptop.text.match(/w\d+/g) ?? [];
    const gone: string[] = sent.join(" ").match(/w\d+/g) ?? [];
    expect(new Set([...left, ...gone]), `seed ${seed}`).toEqual(new Set(typed));
    expect(left, `seed ${seed}: no word twice, and none that was sent`).toEqual(
      [...new Set(left)].filter((word) => !gone.includes(word)),
    );
    vi.clearAllTimers();
  }
});
