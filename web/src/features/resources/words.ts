import type { Pin } from "@/api/types";

export type Measure = "cpuPercent" | "memoryBytes";

const MIB = 1024 ** 2;

export const memorySize = (bytes: number) =>
  bytes < 1000 * MIB ? `${Math.round(bytes / MIB)} MiB` : `${(bytes / 1024 / MIB).toFixed(1)} GiB`;

/** `least` is the lowest top that a chart has, so that noise does not look like load. */
export const MEASURES = {
  cpuPercent: { name: "CPU", least: 25, words: (percent: number) => `${Math.round(percent)}%` },
  memoryBytes: { name: "Memory", least: 64 * MIB, words: memorySize },
};

const PINS: Record<Pin, string> = {
  turn: "a turn",
  queuedMessage: "a queued message",
  approval: "a pending approval",
  subagent: "a subagent",
  goal: "a goal",
  timer: "a timer",
  backgroundJob: "a background job",
  unknownProcess: "an unknown process",
  notResumable: "a session that cannot be resumed",
};

export const keptAlive = (pins: Pin[]) =>
  `Kept alive by ${new Intl.ListFormat("en").format(pins.map((pin) => PINS[pin]))}`;
