import { AudioLines } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Terminal } from "@/api/types";
import { Keys } from "@/features/commands/Keys";
import { useCommands } from "@/features/commands/registry";
import { isTouch } from "@/lib/keys";
import { Shelf } from "@/lib/storage";
import { createStore, useStore } from "@/lib/store";
import { useSettled } from "@/lib/useSettled";
import { Spinner } from "@/ui/Button";
import { Emulator } from "./emulator";
import type { LinkState, Over } from "./link";
import { TouchKeys } from "./TouchKeys";

const HIDE_CURSOR = "\x1b[?25l";

const shelf = new Shelf<boolean>("terminal");
const screenReader = createStore(shelf.get("screenReader") ?? false);
const connecting = createStore<LinkState>({ is: "connecting" });

interface Props {
  terminal: Terminal;
  /** Whether it takes the focus as it appears. */
  focused: boolean;
  onOver: (state: Over) => void;
  /** Goes below the output, once there is no more of it. */
  over: (state: Over) => ReactNode;
}

function useScreenReader(emulator: Emulator | undefined) {
  const on = useStore(screenReader);
  useEffect(() => emulator?.setScreenReader(on), [emulator, on]);
  useCommands([
    {
      id: "terminal-screen-reader",
      title: `Turn ${on ? "off" : "on"} screen reader support in terminals`,
      group: "Terminal",
      icon: AudioLines,
      run: () => {
        shelf.put("screenReader", !on);
        screenReader.set(!on);
      },
    },
  ]);
}

/** On iOS the keyboard lies over the page, and so over the last lines and the row of keys. */
function clearOfKeyboard(frame: HTMLElement | null) {
  const view = window.visualViewport;
  if (!frame || !view || !isTouch()) return;
  const adjust = () => {
    const covered = view.scale > 1 ? 0 : frame.getBoundingClientRect().bottom - view.offsetTop - view.height;
    frame.style.paddingBottom = `${Math.max(0, covered)}px`;
  };
  const life = new AbortController();
  for (const event of ["resize", "scroll"]) view.addEventListener(event, adjust, { signal: life.signal });
  return () => life.abort();
}

export function TerminalScreen({ terminal: { id, title, signIn }, focused, onOver, over }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const door = useRef<HTMLButtonElement>(null);
  const [emulator, setEmulator] = useState<Emulator>();
  const state = useStore(emulator?.link.state ?? connecting);
  const settled = useSettled(state.is);
  useScreenReader(emulator);

  const start = useEffectEvent((element: HTMLElement) => {
    const onLeave = () => door.current?.focus();
    const made = new Emulator(id, element, { label: `Terminal: ${title}`, plainPaste: !!signIn, onLeave });
    if (focused && !isTouch()) made.focus();
    setEmulator(made);
    return made;
  });
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    let left = false;
    let made: Emulator | undefined;
    const begin = () => {
      if (!left) made = start(element);
    };
    // xterm measures its cells once.
    document.fonts.load(`1em ${getComputedStyle(element).fontFamily}`).then(begin, begin);
    return () => {
      left = true;
      made?.dispose();
    };
  }, []);

  const ended = state.is === "ended" || state.is === "gone" ? state : undefined;
  const tell = useEffectEvent((how: Over) => {
    emulator?.write(HIDE_CURSOR, false);
    onOver(how);
  });
  useEffect(() => {
    if (ended) tell(ended);
  }, [ended]);

  return (
    <div ref={clearOfKeyboard} className="group/terminal relative flex min-h-0 flex-1 flex-col bg-surface">
      <div className="flex min-h-0 flex-1 py-2 pl-3">
        <div
          ref={box}
          className="terminal-box isolate min-w-0 flex-1 touch-pinch-zoom overflow-hidden font-mono text-sm"
        />
      </div>
      {state.is === "offline" && settled === "offline" && (
        <p
          role="status"
          className="absolute inset-x-3 top-2 mx-auto flex w-fit items-center gap-2 rounded-lg bg-warn-soft px-3 py-1.5 text-warn text-xs shadow-float"
        >
          <Spinner className="size-3.5" />
          Reconnecting. What you type will go once it is back.
        </p>
      )}
      {ended ? (
        <div className="border-t p-2">{over(ended)}</div>
      ) : isTouch() ? (
        emulator && <TouchKeys emulator={emulator} />
      ) : (
        <div className="flex h-7 shrink-0 items-center justify-end px-2 text-muted text-xs">
          <p className="hidden items-center gap-1.5 px-1 group-has-[textarea:focus]/terminal:flex">
            <Keys of="Shift+Escape" /> leaves the terminal
          </p>
          <button ref={door} type="button" className="rounded px-1 not-focus:sr-only" onClick={() => emulator?.focus()}>
            Type in the terminal
          </button>
        </div>
      )}
    </div>
  );
}
