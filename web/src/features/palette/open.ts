import { createStore } from "@/lib/store";

export type Mode = "Controls" | "Jump";

export const MODE_KEYS = { Controls: "Mod+P", Jump: "Mod+K" } satisfies Record<Mode, string>;

/** Which palette is open. */
export const palette = createStore<Mode | undefined>(undefined);
