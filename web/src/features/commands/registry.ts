import type { LucideIcon } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { createStore } from "@/lib/store";

/** In the order in which Controls and the shortcut sheet list them. */
export const GROUPS = [
  "Attention",
  "New",
  "Chat",
  "Changes",
  "Terminal",
  "Panes",
  "Tabs",
  "Layouts",
  "Workspaces",
  "Go to",
  "Appearance",
  "General",
] as const;

export interface Command {
  /** Of two commands with one id, the one that was offered later counts. */
  id: string;
  title: string;
  group: (typeof GROUPS)[number];
  icon?: LucideIcon;
  /** One stroke, as "Mod+K" or "Mod+Shift+Y", or the leader and a plain key, as "Mod+G T" or "Mod+G ArrowLeft". */
  keys?: string;
  /** More words by which Controls finds it. */
  keywords?: string;
  /** It cannot run now. The sheet still lists it, and its keys do not reach the browser. */
  disabled?: boolean;
  /** Left out of Controls, for one that makes sense only as a key. */
  hidden?: boolean;
  run: () => unknown;
}

/** What is on offer now. */
export const commands = createStore<Command[]>([]);

export const inOrder = (list: Command[]) => GROUPS.flatMap((name) => list.filter(({ group }) => group === name));

const offers = new Map<object, Command[]>();

function publish() {
  commands.set([...new Map([...offers.values()].flat().map((command) => [command.id, command])).values()]);
}

/** Offers commands to Controls, the shortcuts and the sheet while the component is mounted. The list needs no memo. */
export function useCommands(list: (Command | false | undefined)[], active = true) {
  const offered = active ? list.filter((command) => !!command) : [];
  const latest = useRef(offered);
  useLayoutEffect(() => {
    latest.current = offered;
  });
  const looks = JSON.stringify(offered, (name, value) => (name === "icon" ? undefined : value));
  // biome-ignore lint/correctness/useExhaustiveDependencies: a view that streams renders often, and seldom changes its offer
  useLayoutEffect(() => {
    if (latest.current.length === 0) return;
    const run = (id: string) => () => latest.current.find((command) => command.id === id)?.run();
    offers.set(
      latest,
      latest.current.map((command) => ({ ...command, run: run(command.id) })),
    );
    publish();
    return () => {
      offers.delete(latest);
      publish();
    };
  }, [looks]);
}
