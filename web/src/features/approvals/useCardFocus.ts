import { useEffect, useLayoutEffect, useRef } from "react";
import { sought } from "@/features/attention/sought";
import { rescueFocus } from "@/features/commands/focus";
import { useSelected } from "@/lib/store";

/** Keeps the keyboard's place while buttons come and go, and hands it back to the pane when the card does. */
export function useCardFocus(id: string) {
  const form = useRef<HTMLFormElement>(null);
  const wanted = useSelected(sought, (card) => card?.id === id);
  useEffect(() => {
    if (!wanted) return;
    // A virtual list hides a row until it has measured it, and what is hidden takes no focus.
    let frame = requestAnimationFrame(function take() {
      form.current?.focus({ preventScroll: true });
      if (document.activeElement === form.current) {
        form.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
        sought.set(undefined);
      } else frame = requestAnimationFrame(take);
    });
    return () => cancelAnimationFrame(frame);
  }, [wanted]);
  useLayoutEffect(() => {
    const card = form.current;
    return () => {
      if (card?.contains(document.activeElement)) rescueFocus();
    };
  }, []);
  const hold = () => form.current?.contains(document.activeElement) && form.current.focus({ preventScroll: true });
  return { form, hold };
}
