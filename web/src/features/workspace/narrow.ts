import { useSyncExternalStore } from "react";

/** Tailwind's `md`, below which the sidebar is a drawer. */
const wide = matchMedia("(min-width: 48rem)");

/** A narrow screen shows one view at a time. */
export const isNarrow = () => !wide.matches;

function subscribe(listener: () => void) {
  wide.addEventListener("change", listener);
  return () => wide.removeEventListener("change", listener);
}

export const useNarrow = () => useSyncExternalStore(subscribe, isNarrow);
