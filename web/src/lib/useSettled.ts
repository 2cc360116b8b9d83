import { useEffect, useState } from "react";

const PAUSE = 250;

/** The value as it was when the person last paused in typing. It must keep its identity while it is unchanged. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
