import { useEffect, useEffectEvent } from "react";

/** Where Enter has no meaning of its own: on a choice, or on the page itself. */
const PLACES = "body, main [data-rows], main input[type=radio], main input[type=checkbox]";

/** Enter confirms the page, as it would a form. */
export function useEnter(confirm: () => unknown) {
  const hear = useEffectEvent(({ key, repeat, target }: KeyboardEvent) => {
    if (key === "Enter" && !repeat && target instanceof Element && target.matches(PLACES)) confirm();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => hear(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
