import { isDeepStrictEqual } from "node:util";
import type { Item } from "../../support/watcher";

/** What is known of one chat once it is idle, and from whom. */
export interface Evidence {
  /** From the client: the messages that were answered 202, in order. Each text is unique. */
  accepted: { id: string; text: string }[];
  /** From the client: every decision that was answered with success. */
  decisions: { approvalId: string; allowed: boolean }[];
  /** From the live socket, across all its reconnections. */
  seen: Item[];
  endings: string[];
  socketFaults: string[];
  /** From the API, afterwards. */
  stored: Item[];
  audited: number;
  /** From the agent: what reached its standard input, and the messages in its own saved session. */
  prompts: string[];
  answers: { requestId: string; allowed: boolean }[];
  said: string[];
  runnerKills: number;
}

export function deltasIn(text: string): number[] {
  return [...text.matchAll(/\[(\d+):\d+\] /g)].map(([, number]) => Number(number));
}

const repeated = (values: string[]) => values.filter((value, i) => values.indexOf(value) !== i);
const ofKind = (items: Item[], kind: string) => items.filter((item) => item.kind === kind);

/** Every broken promise, as a sentence. */
export function judge(evidence: Evidence): string[] {
  return [...judgeMessages(evidence), ...judgeTurns(evidence), ...judgeApprovals(evidence), ...judgeViews(evidence)];
}

function* judgeMessages({ accepted, prompts, stored }: Evidence) {
  for (const prompt of repeated(prompts)) yield `ran twice: ${prompt}`;
  for (const { id, text } of accepted) {
    const delivery = stored.find((item) => item.id === id)?.detail?.message?.delivery;
    const truthful = ["unconfirmed", prompts.includes(text) ? "delivered" : "undelivered"];
    if (!truthful.includes(delivery ?? "")) yield `lost or mislabelled, as ${delivery}: ${text}`;
  }
  const inOrder = accepted.map(({ text }) => text).filter((text) => prompts.includes(text));
  if (!isDeepStrictEqual([...new Set(prompts)], inOrder)) yield "messages ran out of order";
}

function* judgeTurns({ accepted, seen, endings, said, runnerKills }: Evidence) {
  const starts = seen.flatMap((item, i) => (item.kind === "user" ? [i] : []));
  if (endings.length !== accepted.length) yield `${accepted.length} messages, and ${endings.length} turns ended`;
  const unfinished = endings.filter((ending) => ending !== "completed");
  if (unfinished.length > runnerKills || unfinished.includes("failed")) {
    yield `turns did not finish: ${unfinished}, with ${runnerKills} kills of their runner`;
  }
  for (const [turn, start] of starts.entries()) {
    const prompt = seen[start]?.text ?? "";
    const replies = ofKind(seen.slice(start, starts[turn + 1]), "assistant").map(({ text = "" }) => text);
    const deltas = deltasIn(replies.join(""));
    const whole = endings[turn] === "completed";
    const expected = Number(/STREAM (\d+)/.exec(prompt)?.[1] ?? (prompt.includes("ASK") ? 1 : 0));
    if (deltas.some((number, i) => number !== i) || (whole && deltas.length !== expected)) {
      yield `deltas are missing or doubled: ${prompt}`;
    }
    if (whole && !replies.every((reply) => said.includes(reply))) yield `the agent said otherwise: ${prompt}`;
  }
}

function* judgeApprovals({ decisions, answers, stored, audited, runnerKills }: Evidence) {
  for (const id of repeated(decisions.map(({ approvalId }) => approvalId))) yield `decided twice: ${id}`;
  for (const id of repeated(answers.map(({ requestId }) => requestId))) yield `answered twice: ${id}`;
  const cards = ofKind(stored, "approval").map(({ id, detail }) => ({ id, status: detail?.approval?.status }));
  for (const { approvalId, allowed } of decisions) {
    const status = cards.find(({ id }) => id === approvalId)?.status;
    const cutOff = runnerKills > 0 && status === "expired";
    if (status !== (allowed ? "allowed" : "denied") && !cutOff) yield `a decision reads ${status}: ${approvalId}`;
  }
  // A killed runner may take a decision with it, or a request that had no card yet.
  const decided = cards.filter(({ status }) => status !== "expired").map(({ status }) => status === "allowed");
  let next = 0;
  for (const { allowed, requestId } of answers) {
    next = decided.indexOf(allowed, next) + 1;
    if (next === 0) yield `nobody gave this answer: ${requestId}`;
  }
  if (decided.length - answers.length > runnerKills) yield "a decision did not reach the agent";
  if (audited < cards.length || audited > cards.length + runnerKills) {
    yield `${cards.length} approvals, and ${audited} audit entries`;
  }
}

function* judgeViews({ seen, stored, socketFaults }: Evidence) {
  yield* socketFaults;
  const gist = (items: Item[]) => new Map(items.map(({ id, status, text = "" }) => [id, [status, text]]));
  if (!isDeepStrictEqual(gist(seen), gist(stored))) yield "what the client saw is not what is stored";
  for (const { id } of stored.filter(({ status }) => status === "running")) yield `still running: ${id}`;
  if (stored.some(({ detail }) => detail?.notice?.code === "output_lost")) yield "output was lost";
}
