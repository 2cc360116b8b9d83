import { useEffect } from "react";
import { v4 as uuid } from "uuid";
import { api, byId, call, timely } from "@/api/client";
import { useMe } from "@/features/account/me";
import { live } from "@/features/live/socket";
import { Shelf } from "@/lib/storage";
import { Draft, type Kept } from "./syncedDraft";

export type { Draft };

/** A browser finishes a closed page's requests only up to 64 KiB together. */
const SHORT_TEXT = 4000;

function deviceId() {
  const shelf = new Shelf<string>("device");
  const id = shelf.get("id") ?? uuid();
  shelf.put("id", id);
  return id;
}

const shelfOf = (personId: string) => new Shelf<Kept>(`draft.${personId}`);

const drafts = new Map<string, Map<string, Draft>>();

function draftsOf(personId: string) {
  const own = drafts.get(personId) ?? new Map<string, Draft>();
  drafts.set(personId, own);
  return own;
}

function draftOf(personId: string, chatId: string) {
  const known = draftsOf(personId).get(chatId);
  if (known) return known;
  const shelf = shelfOf(personId);
  const request = () => ({ ...byId(chatId), ...timely() });
  const draft = new Draft(
    {
      keep(kept) {
        if (kept) return shelf.put(chatId, kept);
        shelf.remove(chatId);
        return true;
      },
      fetch: () => call(api.GET("/chats/{id}/draft", request())),
      save: ({ id, revision, text, attachments }) =>
        call(
          api.PUT("/chats/{id}/draft", {
            ...request(),
            keepalive: text.length < SHORT_TEXT,
            body: { id, deviceId: deviceId(), revision, text, attachmentIds: attachments.map((file) => file.id) },
          }),
        ),
    },
    shelf.get(chatId),
  );
  draftsOf(personId).set(chatId, draft);
  return draft;
}

export const useDraft = (chatId: string) => draftOf(useMe().id, chatId);

const shown = new Set<Draft>();

/** For the composer: it also takes up what was written on another device. */
export function useShownDraft(chatId: string) {
  const draft = useDraft(chatId);
  useEffect(() => {
    shown.add(draft);
    draft.sync();
    return () => void shown.delete(draft);
  }, [draft]);
  return draft;
}

/**
 * Keeps this person's drafts in step with their other tabs and devices, those of chats that are not open too.
 *
 * @returns what ends it
 */
export function syncDrafts(personId: string) {
  const shelf = shelfOf(personId);
  const own = draftsOf(personId);
  const catchUp = () => {
    for (const draft of new Set([...shown, ...shelf.keys().map((chatId) => draftOf(personId, chatId))])) draft.sync();
  };
  const onVisibility = () => {
    if (!document.hidden) catchUp();
    else for (const draft of own.values()) draft.hurry();
  };
  document.addEventListener("visibilitychange", onVisibility);
  const unwatch = shelf.watch((chatId) => own.get(chatId)?.adopt(shelf.get(chatId)));
  const unlisten = live.listen((frame) => {
    if (frame.type === "ready") catchUp();
    else if (frame.type === "changed" && frame.resource === "draft") own.get(frame.id)?.notice();
  });
  return () => {
    document.removeEventListener("visibilitychange", onVisibility);
    unwatch();
    unlisten();
  };
}
