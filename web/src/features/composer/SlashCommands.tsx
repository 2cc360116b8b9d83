import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { type KeyboardEvent, useId, useState } from "react";
import { api, byId, call } from "@/api/client";
import type { Chat, SlashCommand } from "@/api/types";

const scrollIntoView = (row: HTMLElement | null) => row?.scrollIntoView({ block: "nearest" });

function matching(commands: SlashCommand[], typed: string) {
  const rank = ({ name }: SlashCommand) => (name.toLowerCase() === typed ? -1 : name.toLowerCase().indexOf(typed));
  return commands.filter(({ name }) => name.toLowerCase().includes(typed)).sort((a, b) => rank(a) - rank(b));
}

/** Offers the agent's commands while the composer holds a slash and the start of a name. */
export function useSlashCommands(chat: Chat, text: string, onPick: (text: string) => void) {
  const id = useId();
  const [moved, setMoved] = useState({ text: "", index: 0 });
  const [dismissed, setDismissed] = useState<string>();
  if (dismissed !== undefined && dismissed !== text) setDismissed(undefined);
  const typed = chat.origin || dismissed === text ? undefined : /^\/([^\s/]*)$/.exec(text)?.[1]?.toLowerCase();
  const commands = useQuery({
    queryKey: ["commands", chat.id, chat.runtime],
    queryFn: async () => (await call(api.GET("/chats/{id}/commands", byId(chat.id)))).items,
    enabled: typed !== undefined,
    staleTime: 60_000,
    retry: false,
  });
  const offered = typed === undefined ? [] : matching(commands.data ?? [], typed);
  const index = moved.text === text ? moved.index : 0;
  const active = offered[index];
  const pick = ({ name }: SlashCommand) => onPick(`/${name} `);

  /** @returns whether the key was for the list */
  const takeKey = (event: KeyboardEvent) => {
    if (!active || event.shiftKey) return false;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (step !== undefined) setMoved({ text, index: (index + step) % offered.length });
    else if (event.key === "Escape") setDismissed(text);
    else if (event.key === "Tab" || (event.key === "Enter" && active.name.toLowerCase() !== typed)) pick(active);
    else return false;
    event.preventDefault();
    return true;
  };

  const note = typed !== undefined && !commands.data && (commands.error?.message ?? "Looking for commands…");
  const list = active ? (
    <div id={id} role="listbox" aria-label="Commands" className="max-h-56 overflow-y-auto border-b p-1.5">
      {offered.map((command, at) => (
        <button
          key={command.name}
          ref={command === active ? scrollIntoView : undefined}
          id={`${id}-${at}`}
          type="button"
          role="option"
          tabIndex={command === active ? 0 : -1}
          aria-selected={command === active}
          className={clsx(
            "flex w-full gap-3 rounded-lg px-2.5 py-1.5 text-left hover:bg-hover",
            command === active && "bg-hover",
          )}
          onClick={() => pick(command)}
        >
          <span className="max-w-full shrink-0 truncate font-medium">/{command.name}</span>
          <span className="truncate text-muted">{command.description}</span>
        </button>
      ))}
    </div>
  ) : (
    note && (
      <p role="status" className="border-b px-4 py-2 text-muted text-xs">
        {note}
      </p>
    )
  );
  return { list, takeKey, field: active && { "aria-controls": id, "aria-activedescendant": `${id}-${index}` } };
}
