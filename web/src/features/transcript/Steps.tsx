import clsx from "clsx";
import { Layers } from "lucide-react";
import type { ReactNode } from "react";
import { useSelected } from "@/lib/store";
import { Toggle, useOpen, wasToggled } from "@/ui/Disclosure";
import type { Feed } from "./feed";
import { standsOut, summarise } from "./summary";

/** Renders again when any item changes, but not for streamed text. */
export function useItems(feed: Feed, ids: string[]) {
  useSelected(feed.state, ({ transcript }) => transcript?.revision);
  return ids.flatMap((id) => feed.state.get().transcript?.items.get(id) ?? []);
}

export function Tally({ deeds, failed, className }: ReturnType<typeof summarise> & { className?: string }) {
  return (
    <span className={clsx("flex min-w-0", className)}>
      <span className="truncate">{deeds}</span>
      {failed > 0 && (
        <span className="shrink-0">
          , <span className="text-bad">{failed} failed</span>
        </span>
      )}
    </span>
  );
}

interface Props {
  feed: Feed;
  id: string;
  ids: string[];
  /** Whether the agent is still adding to it. Its newest step then stays in sight, so that it does not flicker. */
  growing?: boolean;
  children: (id: string) => ReactNode;
}

/** Consecutive steps, under one summary once there are two tool calls among them. */
export function Steps({ feed, id, ids, growing, children }: Props) {
  const items = useItems(feed, ids);
  const [open, onOpen] = useOpen(`steps:${id}`);
  const summary = summarise(items);
  const grouped = summary.calls > 1;
  const shown = items.filter(
    (item) =>
      open ||
      !grouped ||
      standsOut(item) ||
      (growing && item === items.at(-1)) ||
      // What the person opened before the group formed is not folded away while they read it.
      (wasToggled(item.id) && !wasToggled(`steps:${id}`)),
  );
  return (
    <div>
      {grouped && (
        <Toggle open={open} onOpen={onOpen}>
          <Layers />
          <Tally {...summary} />
        </Toggle>
      )}
      <div className={clsx(grouped && "ml-2 border-l pl-4")}>{shown.map((item) => children(item.id))}</div>
    </div>
  );
}
