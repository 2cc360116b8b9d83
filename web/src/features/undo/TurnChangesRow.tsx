import { useMemo } from "react";
import type { Item, TurnChanges } from "@/api/types";
import type { Feed } from "@/features/transcript/feed";
import { openBeside } from "@/features/workspace/actions";
import { useSelected } from "@/lib/store";
import { Button } from "@/ui/Button";
import { TurnSummary } from "./TurnSummary";

export function TurnChangesRow({ feed, id, changes }: { feed: Feed; id: string; changes: TurnChanges }) {
  // The layout changes with each new item, and not with each delta.
  const layout = useSelected(feed.state, ({ transcript }) => transcript?.layout);
  const latest = useMemo(() => {
    const items = layout ? [...(feed.state.get().transcript?.items.values() ?? [])] : [];
    const time = (item?: Item) => Date.parse(item?.createdAt ?? "");
    const own = time(items.find((item) => item.id === id));
    return !items.some((item) => item.kind === "changes" && time(item) > own);
  }, [feed, id, layout]);
  return (
    <div className="py-1.5">
      <div className="rounded-xl border py-1 pr-1 pl-3">
        <TurnSummary
          chatId={feed.chatId}
          itemId={id}
          changes={changes}
          called={latest ? "the last turn's changes" : undefined}
        >
          <Button small look="ghost" onClick={() => openBeside({ kind: "changes", id: feed.chatId, at: id })}>
            View
          </Button>
        </TurnSummary>
      </div>
    </div>
  );
}
