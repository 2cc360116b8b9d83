import { expect, test } from "@playwright/test";
import { type Evidence, judge, type Run } from "./patrol/judge";

const at = (seconds: number) => new Date(seconds * 1000).toISOString();

function run(slot: number, change: Partial<Run> = {}): Run {
  const times = { slot: at(slot), startedAt: at(slot + 1), finishedAt: at(slot + 3) };
  return { monitorId: "m", trigger: "schedule", status: "ok", summary: "", ...times, ...change };
}

const LATE = { startedAt: at(25), finishedAt: at(27) };
const [FIRST, CATCH_UP, LAST] = [run(0), run(10, { trigger: "catchUp", ...LATE }), run(30)];
const POST = { key: "a", text: "one" };
const SOUND: Evidence = {
  monitors: [{ id: "m", nextAt: at(0) }],
  stoppedAt: 35_000,
  runs: [FIRST, CATCH_UP, LAST],
  actions: [
    { id: "a", status: "done", carded: false },
    { id: "b", status: "unknown", carded: true },
  ],
  tasks: [{ status: "open", lane: "user", action: { id: "b" } }],
  arrivals: [POST],
  overlaps: [],
};

const BROKEN: [fault: string, change: Partial<Evidence>][] = [
  ["two runs", { runs: [...SOUND.runs, LAST] }],
  ["no run", { runs: [CATCH_UP, LAST] }],
  ["no run", { runs: [FIRST, CATCH_UP] }],
  ["no run", { runs: [FIRST, run(10, LATE), LAST] }],
  ["overlaps at", { runs: [run(0, { finishedAt: at(29) }), CATCH_UP, LAST] }],
  ["overlaps itself", { overlaps: ["m"] }],
  ["left as running", { runs: [FIRST, CATCH_UP, run(30, { status: "running" })] }],
  ["a arrived twice", { arrivals: [POST, { ...POST, text: "two" }] }],
  ['"one" arrived twice', { arrivals: [POST, { ...POST, key: "b" }] }],
  ["not in the ledger", { actions: [] }],
  ["ended as failed", { actions: [{ id: "a", status: "failed", carded: false }] }],
  ["never arrived", { arrivals: [] }],
  ["no open task", { tasks: [{ status: "done", lane: "user", action: { id: "b" } }] }],
];

test("the monitors' judge passes sound evidence, and names each broken promise", () => {
  expect(judge(SOUND)).toEqual([]);
  for (const [fault, change] of BROKEN) expect(judge({ ...SOUND, ...change }).join("\n")).toContain(fault);
});
