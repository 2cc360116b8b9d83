import { useQuery } from "@tanstack/react-query";
import { Command, Search, X } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { perform } from "@/features/commands/dispatch";
import { Keys } from "@/features/commands/Keys";
import { isApple, shortcutsOf } from "@/features/commands/strokes";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/States";
import { MODE_KEYS, type Mode, palette } from "./open";

const MODES = {
  Controls: { icon: Command, prompt: "Type a command", other: "Jump" },
  Jump: { icon: Search, prompt: "Find a chat, project, agent or monitor", other: "Controls" },
} as const;

/** What the person has asked of the list, which may not be there yet. */
export interface Request {
  query: string;
  /** Presses of the down arrow, less those of the up arrow. */
  steps: number;
  open?: "here" | "beside";
}

export interface ListProps {
  request: Request;
  /** The list has dealt with the request's steps and its wish to open. */
  onHeard: () => void;
  onActive: (optionId?: string) => void;
  onChosen: (run: () => unknown) => void;
}

export const LIST_ID = "palette-list";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

/**
 * The field is part of the first load, and a native dialog gives it the focus at once, so that no key is lost while
 * the lists' code is fetched.
 */
export function Palette({ mode }: { mode: Mode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [request, setRequest] = useState<Request>({ query: "", steps: 0 });
  const [active, setActive] = useState<string>();
  const lists = useQuery({
    queryKey: ["palette"],
    queryFn: async () => (await import("./lists")).LISTS,
    staleTime: Number.POSITIVE_INFINITY,
  });
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => {
    // This hands the focus back, before a command can move it on.
    dialog.current?.close();
    palette.set(undefined);
  };
  const { icon: Icon, prompt, other } = MODES[mode];
  const toOther = () => palette.set(other);

  const onKeyDown = (event: KeyboardEvent) => {
    const [shortcut] = shortcutsOf(event.nativeEvent, { apple: isApple(), inTerminal: false });
    const step = STEPS[event.key];
    if (shortcut === MODE_KEYS[other]) toOther();
    else if (event.key === "Escape") close();
    else if (step) setRequest({ ...request, steps: request.steps + step });
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
      setRequest({ ...request, open: shortcut ? "beside" : "here" });
    } else return;
    event.preventDefault();
  };

  const props: ListProps = {
    request,
    onHeard: () => setRequest(({ query }) => ({ query, steps: 0 })),
    onActive: setActive,
    onChosen: (run) => {
      close();
      perform(run);
    },
  };

  return (
    <dialog
      ref={dialog}
      aria-label={mode}
      onCancel={close}
      onKeyDown={onKeyDown}
      onClick={({ target }) => target === dialog.current && close()}
      className="mx-auto mt-3 max-h-[min(34rem,80dvh)] w-[calc(100%-1.5rem)] max-w-2xl flex-col overflow-hidden rounded-2xl border bg-raised text-ink shadow-overlay backdrop:bg-scrim open:flex sm:mt-[12dvh]"
    >
      <div className="flex shrink-0 items-center gap-2.5 border-b pr-2 pl-4">
        <Icon className="text-muted" />
        <input
          role="combobox"
          aria-label={prompt}
          aria-expanded={!!active}
          aria-controls={active && LIST_ID}
          aria-activedescendant={active}
          placeholder={prompt}
          autoComplete="off"
          autoCapitalize="none"
          autoCorrect="off"
          spellCheck={false}
          enterKeyHint="go"
          maxLength={200}
          value={request.query}
          onChange={({ target }) => setRequest({ query: target.value, steps: 0 })}
          className="h-12 min-w-0 flex-1 truncate text-base outline-none pointer-coarse:text-lg"
        />
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <Loaded query={lists} label="the list">
        {({ [mode]: List }) => <List {...props} />}
      </Loaded>
      <div className="flex shrink-0 items-center gap-4 border-t bg-sunken px-4 py-2 text-muted text-xs *:flex *:items-center *:gap-1.5 max-sm:hidden pointer-coarse:hidden">
        <p>
          <Keys of="Enter" /> {mode === "Jump" ? "Open" : "Run"}
        </p>
        {mode === "Jump" && (
          <p>
            <Keys of="Mod+Enter" /> Open beside
          </p>
        )}
        <p className="ml-auto">
          <Keys of={MODE_KEYS[other]} /> {other}
        </p>
      </div>
    </dialog>
  );
}
