import { useQuery } from "@tanstack/react-query";
import { cache, refresh } from "@/api/cache";
import { api, call } from "@/api/client";
import type { TurnChanges } from "@/api/types";

const ROUTE = "/chats/{id}/turn-changes/{itemId}";

const keyOf = (chatId: string, itemId: string) => ["chat", chatId, "turn-changes", itemId];

export const useTurnChanges = (id: string, itemId: string) =>
  useQuery({
    queryKey: keyOf(id, itemId),
    queryFn: () => call(api.GET(ROUTE, { params: { path: { id, itemId } } })),
    staleTime: 0,
  });

/** Undoes the turn, or redoes it if it was seen undone. */
export async function toggleTurn(id: string, itemId: string, { undone, revision }: TurnChanges) {
  const body = { undone: !undone, revision };
  try {
    cache.setQueryData(keyOf(id, itemId), await call(api.PUT(ROUTE, { params: { path: { id, itemId } }, body })));
  } finally {
    refresh(...keyOf(id, itemId));
    refresh("git");
  }
}
