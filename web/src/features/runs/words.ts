import type { Run, RunStatus } from "@/api/types";
import type { Tone } from "@/ui/States";

export const RUN_STATUSES: Record<RunStatus, { label: string; tone: Tone }> = {
  running: { label: "Running", tone: "accent" },
  ok: { label: "All clear", tone: "good" },
  alert: { label: "Alert", tone: "warn" },
  error: { label: "Failed", tone: "bad" },
  interrupted: { label: "Interrupted", tone: "quiet" },
  skipped: { label: "Skipped", tone: "quiet" },
};

export const STAGES: Record<NonNullable<Run["stage"]>, string> = {
  queued: "Waiting to start",
  reading: "Reading its sources",
  briefed: "Waiting for its turn with the agent",
  asking: "Asking the agent",
  acting: "Acting on the verdict",
};

export const TRIGGERS: Record<Run["trigger"], string> = {
  schedule: "On schedule",
  catchUp: "Catching up",
  retry: "Second try",
  manual: "Started by hand",
  webhook: "By webhook",
};

export const titleOfRun = (run: Run) => `${run.dry ? "Dry run" : "Run"} of ${run.monitorName}`;
