import { useEffect, useMemo } from "react";
import { api, call } from "@/api/client";
import type { ChatEvent } from "@/api/types";
import { live } from "@/features/live/socket";
import { createStore } from "@/lib/store";
import { fromPage, type Transcript, withEvents, withOlderPage } from "./transcript";

const PAGE = 100;
/** A hidden tab gets no animation frames. */
const HIDDEN_FRAME = 500;
/** How many chats keep their transcript after the person leaves them, so that going back is instant. */
const KEPT = 8;

interface FeedState {
  transcript?: Transcript;
  error?: Error;
  olderError?: Error;
}

/** Keeps one chat's transcript current: a page, then the events after it, applied once a frame. */
export class Feed {
  readonly state = createStore<FeedState>({});
  private waiting: ChatEvent[] = [];
  /** The newest `seq` applied or waiting. Undefined while there is no page to follow on from. */
  private received?: number;
  /** Collects the applied events while an older page is on its way. */
  private meanwhile?: ChatEvent[];
  private loading = false;
  private attached = false;

  constructor(readonly chatId: string) {}

  /** @returns what stops it */
  attach() {
    this.attached = true;
    const unlisten = live.listen((frame) => {
      if (frame.type === "ready") this.resume();
      else if (frame.type === "events" && frame.chatId === this.chatId) this.receive(frame.events);
      else if (frame.type === "reset" && frame.chatId === this.chatId) this.load();
    });
    this.resume();
    return () => {
      this.attached = false;
      unlisten();
      live.send({ type: "unwatch", chatId: this.chatId });
    };
  }

  readonly load = async () => {
    if (this.loading) return;
    this.loading = true;
    this.received = this.meanwhile = undefined;
    this.waiting = [];
    try {
      const transcript = fromPage(await this.fetch());
      this.received = transcript.seq;
      this.meanwhile = undefined;
      this.state.set({ transcript });
      this.resume();
    } catch (error) {
      this.change({ error: error as Error });
    }
    this.loading = false;
  };

  readonly loadOlder = async () => {
    const before = this.state.get().transcript?.older;
    if (!before || this.meanwhile) return;
    const meanwhile: ChatEvent[] = [];
    this.meanwhile = meanwhile;
    this.change({ olderError: undefined });
    try {
      const page = await this.fetch(before);
      const { transcript } = this.state.get();
      // A reset in between has replaced the transcript that this page belongs in front of.
      if (this.meanwhile !== meanwhile || !transcript) return;
      this.change({ transcript: withOlderPage(transcript, page, meanwhile) });
    } catch (error) {
      this.change({ olderError: error as Error });
    }
    if (this.meanwhile === meanwhile) this.meanwhile = undefined;
  };

  private fetch(before?: string) {
    return call(
      api.GET("/chats/{id}/items", { params: { path: { id: this.chatId }, query: { limit: PAGE, before } } }),
    );
  }

  private resume() {
    if (this.received === undefined) this.load();
    else if (this.attached) live.send({ type: "watch", chatId: this.chatId, after: this.received });
  }

  private receive(events: ChatEvent[]) {
    for (const event of events) {
      if (this.received === undefined || event.seq <= this.received) continue;
      if (event.seq > this.received + 1) return this.resume();
      this.received = event.seq;
      if (this.waiting.push(event) === 1) this.applySoon();
    }
  }

  private applySoon() {
    const apply = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      const events = this.waiting.splice(0);
      const { transcript } = this.state.get();
      for (const event of events) this.meanwhile?.push(event);
      if (transcript) this.change({ transcript: withEvents(transcript, events) });
    };
    const frame = requestAnimationFrame(apply);
    const timer = setTimeout(apply, HIDDEN_FRAME);
  }

  private change(part: FeedState) {
    this.state.set({ ...this.state.get(), ...part });
  }
}

let recent: Feed[] = [];

export function useFeed(chatId: string): Feed {
  const feed = useMemo(() => recent.find((kept) => kept.chatId === chatId) ?? new Feed(chatId), [chatId]);
  useEffect(() => {
    recent = [feed, ...recent.filter((kept) => kept !== feed)].slice(0, KEPT);
    return feed.attach();
  }, [feed]);
  return feed;
}
