import { useState } from "react";

/** A component that is already mounted does not see a change made here. */
export const kept = new Map<string, unknown>();

/** State that outlives its component, for rows that the virtual list unmounts when they scroll out of view. */
export function useKept<T>(key: string, fallback: T): [T, (value: T) => void] {
  const [chosen, setChosen] = useState(() => kept.get(key) as T | undefined);
  const choose = (value: T) => {
    kept.set(key, value);
    setChosen(value);
  };
  return [chosen ?? fallback, choose];
}
