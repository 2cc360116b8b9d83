import { useSyncExternalStore } from "react";
import { appearance } from "@/lib/appearance";

/** `md` of styles.css, below which the sidebar is a drawer. A media query's rem does not follow the scale. */
const wideAt = () => matchMedia(`(min-width: ${(48 * appearance.get().scale) / 100}rem)`);

const listeners = new Set<() => void>();
let wide = wideAt();

function tell() {
  for (const listener of listeners) listener();
}

wide.onchange = tell;
appearance.subscribe(() => {
  wide.onchange = null;
  wide = wideAt();
  wide.onchange = tell;
  tell();
});

/** A narrow screen shows one view at a time. */
export const isNarrow = () => !wide.matches;

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useNarrow = () => useSyncExternalStore(subscribe, isNarrow);
