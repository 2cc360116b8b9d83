import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Virtualizer } from "virtua";
import type { Chat } from "@/api/types";
import { sought } from "@/features/attention/sought";
import { OutgoingMessage } from "@/features/outbox/OutgoingMessage";
import type { Outgoing } from "@/features/outbox/outbox";
import { usePaneName } from "@/features/workspace/pane";
import { useSelected } from "@/lib/store";
import { Button, Spinner } from "@/ui/Button";
import { Problem } from "@/ui/States";
import type { Feed } from "./feed";
import { Row } from "./Row";
import { useFollow } from "./useFollow";

/** How near the top, in pixels, the page before is fetched. */
const FETCH_WITHIN = 800;
/** Fixed, so that the rows do not move when the last of the older pages has come. */
const HEAD_HEIGHT = 32;

interface Props {
  feed: Feed;
  rows: string[];
  status: Chat["status"];
  outgoing: Outgoing[];
  /** The project's folder. */
  root?: string;
  empty: ReactNode;
  /** Under the thread. */
  footer?: ReactNode;
}

function BackToEnd({ feed, onClick }: { feed: Feed; onClick: () => void }) {
  const [left] = useState(() => feed.state.get().transcript?.seq);
  const more = useSelected(feed.state, ({ transcript }) => transcript?.seq !== left);
  return (
    <Button
      small
      look={more ? "primary" : "plain"}
      icon={ArrowDown}
      onClick={onClick}
      className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! px-3 shadow-float"
    >
      {more ? "New output" : "Latest"}
    </Button>
  );
}

export function TranscriptView({ feed, rows, status, outgoing, root, empty, footer }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const { following, toEnd } = useFollow(scroller, content);
  const older = useSelected(feed.state, ({ transcript }) => transcript?.older);
  const olderError = useSelected(feed.state, (state) => state.olderError);

  // The list keeps its place from the end only in the render that puts a page in front.
  const shownCursor = useRef(older);
  const prepended = shownCursor.current !== older;
  useLayoutEffect(() => {
    shownCursor.current = older;
  });

  const fetchIfNearTop = () => {
    const view = scroller.current;
    if (!view || olderError || view.scrollTop > FETCH_WITHIN) return;
    if (!following || view.scrollHeight <= view.clientHeight) feed.loadOlder();
  };
  // Also after a render, since a page that folds into a few rows leaves nothing to scroll.
  useEffect(fetchIfNearTop);

  const newestSent = outgoing.at(-1)?.order ?? 0;
  const followedUpTo = useRef(newestSent);
  useEffect(() => {
    if (newestSent <= followedUpTo.current) return;
    followedUpTo.current = newestSent;
    toEnd();
  }, [newestSent, toEnd]);
  // A card that waits is near the end, and is not rendered while that is far away.
  const seeking = useSelected(sought, (card) => card?.chatId === feed.chatId);
  useEffect(() => {
    if (seeking) toEnd();
  }, [seeking, toEnd]);

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label={usePaneName("Transcript")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari gives a scroller no focus itself
        tabIndex={0}
        onScroll={fetchIfNearTop}
        className="flex h-full flex-col overflow-y-auto overflow-x-hidden -outline-offset-2 mask-b-from-[calc(100%-1.25rem)] [overflow-anchor:none] @2xl:[scrollbar-gutter:stable_both-edges]"
      >
        <div ref={content} className="shrink-0">
          <div style={{ height: HEAD_HEIGHT }} className="flex items-center justify-center gap-2 text-muted text-xs">
            {older && !olderError && (
              <>
                <Spinner className="size-3" /> Loading earlier messages
              </>
            )}
          </div>
          <Virtualizer data={rows} scrollRef={scroller} startMargin={HEAD_HEIGHT} shift={prepended} bufferSize={600}>
            {(id) => (
              <div key={id} className="column">
                <Row feed={feed} id={id} root={root} />
              </div>
            )}
          </Virtualizer>
          <div className="column pb-4">
            {footer}
            {outgoing.map((message) => (
              <OutgoingMessage key={message.id} message={message} />
            ))}
            <div role="status" className="flex h-7 items-center gap-2 text-muted">
              {status === "running" && (
                <>
                  <Spinner className="text-accent" /> Working
                </>
              )}
              {status === "waiting" && <span className="sr-only">Waiting for you</span>}
            </div>
          </div>
        </div>
        {rows.length + outgoing.length === 0 && empty}
      </section>
      {olderError && (
        <div className="column absolute inset-x-0 top-2">
          <Problem error={olderError} retry={feed.loadOlder} />
        </div>
      )}
      {!following && <BackToEnd feed={feed} onClick={toEnd} />}
    </div>
  );
}
