import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { refresh } from "@/api/cache";
import { api, call } from "@/api/client";
import type { Chat, GitFile } from "@/api/types";
import { toast } from "@/ui/Toasts";

const LONGEST_TOAST = 300;

/** Two trees. Without them, the last commit and the working tree. */
export interface Comparison {
  from?: string;
  to?: string;
}

/** Chats in one folder share its answers. */
const keyOf = (chat: Chat, { from, to }: Comparison = {}) => [
  "git",
  chat.hostId,
  chat.folder,
  from ? `${from}..${to}` : "working tree",
];

const freshFor = ({ from }: Comparison) => (from ? Number.POSITIVE_INFINITY : 2000);

export const refreshChanges = (chat: Chat) => refresh(...keyOf(chat));

/** Where each chat stood when it was last seen. */
const seen = new Map<string, string>();

/** A turn can be over before its start is seen, and a queued message starts the next with no pause between. */
function useRefreshAfterTurns(chat: Chat) {
  const stand = chat.status === "running" ? `running ${chat.queued}` : `${chat.seq}`;
  useEffect(() => {
    const before = seen.get(chat.id) ?? stand;
    seen.set(chat.id, stand);
    const onlyStarted = stand.startsWith("running") && !before.startsWith("running");
    if (before !== stand && !onlyStarted) refreshChanges(chat);
  }, [chat, stand]);
}

export function useChanges(chat: Chat, comparison: Comparison = {}) {
  useRefreshAfterTurns(chat);
  return useQuery({
    queryKey: keyOf(chat, comparison),
    queryFn: () => call(api.GET("/chats/{id}/git", { params: { path: { id: chat.id }, query: { ...comparison } } })),
    staleTime: freshFor(comparison),
  });
}

export const hasLines = (file: GitFile) => file.added + file.removed > 0;

export function patchQuery(chat: Chat, comparison: Comparison, file: GitFile, whole: boolean) {
  const query = { ...comparison, path: file.path, oldPath: file.oldPath, whole: String(whole) };
  return queryOptions({
    queryKey: [...keyOf(chat, comparison), file.path, file.oldPath, whole],
    queryFn: () => call(api.GET("/chats/{id}/git/diff", { params: { path: { id: chat.id }, query } })),
    staleTime: freshFor(comparison),
    enabled: hasLines(file),
  });
}

/** Even one that fails may have changed something, as a hook that formats does. */
export function useGitAction<Result, Input = void>(chat: Chat, mutationFn: (input: Input) => Promise<Result>) {
  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);
  return useMutation({
    mutationFn,
    // Hooks can take minutes, and the person may have gone on to another tab.
    onError: ({ message }) => shown.current || toast(message.slice(0, LONGEST_TOAST)),
    onSettled: () => refreshChanges(chat),
    meta: { inline: true },
  });
}

export const totals = (files: GitFile[]) => ({
  added: files.reduce((sum, file) => sum + file.added, 0),
  removed: files.reduce((sum, file) => sum + file.removed, 0),
});
