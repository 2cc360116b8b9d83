import { Popover } from "@base-ui/react/popover";
import { Moon, Pin, Zap } from "lucide-react";
import type { Chat } from "@/api/types";
import { useMe } from "@/features/account/me";
import { Processes } from "./Processes";
import { keptAlive } from "./words";

function stateOf({ runtime, keptAliveBy }: Chat) {
  if (runtime === "dormant") {
    return {
      icon: Moon,
      name: "Dormant",
      detail: "No process runs for this chat. Your next message resumes its session.",
    };
  }
  if (keptAliveBy.length === 0) {
    const detail =
      "The agent's process is waiting. It is ended once it has been idle for a while, and its session stays.";
    return { icon: Zap, name: "Live", detail };
  }
  const detail = `${keptAlive(keptAliveBy)}. Until that is over, its processes are not ended for being idle.`;
  // That a running chat is in use goes without saying.
  return keptAliveBy.includes("turn")
    ? { icon: Zap, name: "Live", detail }
    : { icon: Pin, name: keptAlive(keptAliveBy), detail };
}

export function RuntimeState({ chat }: { chat: Chat }) {
  const isOwner = useMe().role === "owner";
  if (chat.seq === 0 && chat.runtime === "dormant") return null;
  const { icon: Icon, name, detail } = stateOf(chat);
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={`Runtime: ${name}`}
        title={name}
        className="flex h-7 max-w-60 items-center gap-1.5 rounded-lg px-2 font-medium text-muted text-xs hover:bg-hover hover:text-ink data-popup-open:bg-hover @max-3xs:hidden"
      >
        <Icon className="@4xl:size-3.5" />
        <span className="truncate @max-4xl:hidden">{name}</span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner align="end" sideOffset={6} collisionPadding={8}>
          <Popover.Popup
            aria-label="Runtime"
            className="max-h-(--available-height) max-w-[min(22rem,100vw-1rem)] overflow-y-auto rounded-xl border bg-raised px-3 py-2 shadow-overlay outline-none"
          >
            {detail}
            {isOwner && chat.runtime === "live" && <Processes chatId={chat.id} />}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
