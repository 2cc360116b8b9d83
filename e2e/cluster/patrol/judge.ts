import type { MonitorRun } from "../../support/monitors";
import type { Arrival } from "../../support/slow-app";

export const EVERY_MS = 10_000;

/** Times come from the starts of transactions, and the scheduler looks once a second. */
const SLACK_MS = 2000;

export interface Run {
  monitorId: string;
  trigger: MonitorRun["trigger"];
  slot?: string;
  status: string;
  summary: string;
  startedAt: string;
  finishedAt?: string;
}

export interface Action {
  id: string;
  status: string;
  carded: boolean;
}

export interface Task {
  status: string;
  lane: string;
  action?: { id: string };
}

export interface Evidence {
  /** Each had slots from `nextAt` until `stoppedAt`. */
  monitors: { id: string; nextAt: string }[];
  stoppedAt: number;
  runs: Run[];
  actions: Action[];
  tasks: Task[];
  arrivals: Arrival[];
  overlaps: string[];
}

const repeated = (values: unknown[]) => values.filter((value, i) => values.indexOf(value) !== i);
const time = (text = "") => Date.parse(text);

/** No run may fail, so no back-off excuses a slot. */
function judgeSlots({ id, nextAt }: Evidence["monitors"][number], { runs, stoppedAt }: Evidence): string[] {
  const own = runs.filter((run) => run.monitorId === id && run.slot).sort((a, b) => time(a.slot) - time(b.slot));
  const faults = repeated(own.map(({ slot }) => slot)).map((slot) => `${id} has two runs for ${slot}`);
  for (let slot = time(nextAt); slot < stoppedAt - SLACK_MS; slot += EVERY_MS) {
    const covered = own.some(
      (run) =>
        time(run.slot) === slot ||
        (run.trigger === "catchUp" && time(run.slot) < slot && slot < time(run.startedAt) + SLACK_MS),
    );
    if (!covered) faults.push(`${id} has no run for ${new Date(slot).toISOString()}`);
  }
  const worked = own.filter(({ startedAt, finishedAt }) => startedAt !== finishedAt);
  for (const [i, run] of worked.entries()) {
    if (time(worked[i - 1]?.finishedAt) > time(run.startedAt) + SLACK_MS) faults.push(`${id} overlaps at ${run.slot}`);
  }
  return faults;
}

function judgeActions({ actions, arrivals, tasks }: Evidence): string[] {
  const keys = arrivals.map(({ key }) => key);
  const faults = [
    ...repeated(keys).map((key) => `${key} arrived twice`),
    // A source says each text once, so this finds one verdict that became two actions.
    ...repeated(arrivals.map(({ text }) => text)).map((text) => `"${text}" arrived twice`),
    ...keys.filter((key) => !actions.some(({ id }) => id === key)).map((key) => `${key} is not in the ledger`),
  ];
  for (const { id, status } of actions) {
    const put = tasks.some((task) => task.action?.id === id && task.status === "open" && task.lane === "user");
    if (status === "unknown" && !put) faults.push(`${id} is unknown, and has no open task`);
    if (status === "done" && !keys.includes(id)) faults.push(`${id} is done, and never arrived`);
    if (status !== "done" && status !== "unknown") faults.push(`${id} ended as ${status}`);
  }
  return faults;
}

/** Each broken promise, in words. */
export function judge(evidence: Evidence): string[] {
  return [
    ...evidence.monitors.flatMap((monitor) => judgeSlots(monitor, evidence)),
    ...evidence.runs
      .filter(({ status }) => status === "running" || status === "error")
      .map(({ monitorId, status, summary }) => `a run of ${monitorId} is left as ${status}: ${summary}`),
    ...evidence.overlaps.map((name) => `${name} overlaps itself in the app`),
    ...judgeActions(evidence),
  ];
}
