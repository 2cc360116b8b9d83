import { expect, test } from "@playwright/test";
import type { Item } from "../support/watcher";
import { type Evidence, judge } from "./faults/judge";

const STREAM = "STREAM 3";
const DELTAS = "[0:10] [1:11] [2:12] ";
const ANSWER = "ANSWER allow [0:13] ";

function sound({ deltas = DELTAS, delivery = "delivered" } = {}): Evidence {
  const status = "completed";
  const items: Item[] = [
    { id: "m1", kind: "user", status, text: STREAM, detail: { message: { delivery } } },
    { id: "a1", kind: "assistant", status, text: deltas },
    { id: "m2", kind: "user", status, text: "ASK", detail: { message: { delivery: "delivered" } } },
    { id: "card", kind: "approval", status, detail: { approval: { status: "allowed" } } },
    { id: "a2", kind: "assistant", status, text: ANSWER },
  ];
  return {
    accepted: [
      { id: "m1", text: STREAM },
      { id: "m2", text: "ASK" },
    ],
    decisions: [{ approvalId: "card", allowed: true }],
    seen: items,
    endings: [status, status],
    socketFaults: [],
    stored: items,
    audited: 1,
    prompts: [STREAM, "ASK"],
    answers: [{ requestId: "r", allowed: true }],
    said: [DELTAS, ANSWER],
    runnerKills: 0,
  };
}

const twice = <T>(values: T[]) => [...values, ...values];

const BROKEN: [fault: string, change: Partial<Evidence>][] = [
  ["ran twice", { prompts: [STREAM, STREAM, "ASK"] }],
  ["lost or mislabelled", { prompts: ["ASK"] }],
  ["lost or mislabelled", sound({ delivery: "undelivered" })],
  ["lost or mislabelled", { stored: sound().stored.slice(1) }],
  ["out of order", { prompts: ["ASK", STREAM] }],
  ["missing or doubled", sound({ deltas: "[0:10] [2:12] " })],
  ["missing or doubled", sound({ deltas: "[0:10] [1:11] " })],
  ["missing or doubled", sound({ deltas: "[0:10] [1:11] [1:11] " })],
  ["said otherwise", sound({ deltas: "[0:10] [1:99] [2:12] " })],
  ["turns ended", { endings: ["completed"] }],
  ["did not finish", { endings: ["interrupted", "completed"] }],
  ["did not finish", { endings: ["failed", "completed"], runnerKills: 1 }],
  ["decided twice", { decisions: twice(sound().decisions) }],
  ["answered twice", { answers: twice(sound().answers) }],
  ["nobody gave", { answers: [{ requestId: "r", allowed: false }] }],
  ["did not reach", { answers: [] }],
  ["a decision reads allowed", { decisions: [{ approvalId: "card", allowed: false }] }],
  ["audit entries", { audited: 2 }],
  ["not what is stored", { stored: sound({ deltas: "[0:10] " }).stored }],
];

test("the judge passes sound evidence, and names each broken promise", () => {
  expect(judge(sound())).toEqual([]);
  for (const [fault, change] of BROKEN) expect(judge({ ...sound(), ...change }).join("\n")).toContain(fault);
});
