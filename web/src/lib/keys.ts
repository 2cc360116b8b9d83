import type { KeyboardEvent } from "react";

/** Safari ends the composition before it sends the key that ended it, and marks that key only with this code. */
const IME_KEY_CODE = 229;

export const isComposing = (event: globalThis.KeyboardEvent) => event.isComposing || event.keyCode === IME_KEY_CODE;

/** Keeps the keys that belong to an input method away from every field, form and dialog of the app. */
export function guardComposition() {
  window.addEventListener(
    "keydown",
    (event) => {
      // A terminal reads its input method from these very events, and a phone's keyboard sends no others.
      if (!isComposing(event) || (event.target instanceof Element && event.target.closest(".xterm"))) return;
      event.stopPropagation();
      // In a one-line field, Enter's default action is to submit the form.
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
    },
    { capture: true },
  );
}

/** Enter submits and Shift+Enter breaks the line. A touch keyboard has no Shift+Enter, so there Enter breaks it. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey) return;
  if (isTouch() && !event.metaKey && !event.ctrlKey) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export const isTouch = () => matchMedia("(pointer: coarse)").matches;
