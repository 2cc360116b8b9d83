import { CircleAlert, X } from "lucide-react";
import { createPortal } from "react-dom";
import { createStore, useStore } from "@/lib/store";
import { IconButton } from "./Button";

const messages = createStore<string[]>([]);

const dismiss = (message: string) => messages.set(messages.get().filter((shown) => shown !== message));

/** Reports a failure that has no place of its own on the screen. */
export function toast(message: string) {
  if (messages.get().includes(message)) return;
  messages.set([...messages.get(), message]);
  setTimeout(() => dismiss(message), 8000);
}

export function Toasts() {
  return createPortal(
    <div aria-live="assertive" className="fixed top-14 right-4 z-50 flex max-w-[min(24rem,100vw-2rem)] flex-col gap-2">
      {useStore(messages).map((message) => (
        <div key={message} className="flex items-start gap-2 rounded-xl border bg-raised p-2.5 shadow-overlay">
          <CircleAlert className="mt-1 text-bad" />
          <p className="wrap-anywhere flex-1 py-0.5">{message}</p>
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>,
    document.body,
  );
}
