import { useInfiniteQuery } from "@tanstack/react-query";
import { api, call, itemsOf, paging } from "@/api/client";
import type { HitKind } from "@/api/types";

const PAGE = 30;
const WHILE_INDEXING = 700;

export const isSearchable = (text: string) => /[\p{L}\p{N}]/u.test(text);

export function useHits(q: string, filter: { kind?: HitKind; projectId?: string; limit?: number } = {}) {
  const query = { q, limit: PAGE, ...filter };
  return useInfiniteQuery({
    ...paging,
    queryKey: ["search", query],
    queryFn: ({ pageParam: before, signal }) =>
      call(api.GET("/search", { params: { query: { ...query, before } }, signal })),
    enabled: isSearchable(q),
    gcTime: 30_000,
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.pages[0]?.indexing ? WHILE_INDEXING : false),
    select: (data) => ({
      hits: itemsOf(data),
      indexing: data.pages[0]?.indexing,
      problems: [...new Set(data.pages.flatMap(({ problems }) => problems))],
    }),
  });
}
