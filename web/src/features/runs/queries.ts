import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { api, byId, call, itemsOf, paging } from "@/api/client";
import type { RunStatus } from "@/api/types";

export interface RunFilter {
  projectId?: string;
  monitorId?: string;
  statuses?: RunStatus[];
}

export function useRuns({ statuses, ...owner }: RunFilter, limit?: number) {
  const query = { ...owner, status: statuses?.join(), limit };
  return useInfiniteQuery({
    ...paging,
    queryKey: ["runs", "list", query],
    queryFn: ({ pageParam: before }) => call(api.GET("/runs", { params: { query: { ...query, before } } })),
    select: itemsOf,
  });
}

export function useRun(id: string) {
  return useQuery({ queryKey: ["runs", id], queryFn: () => call(api.GET("/runs/{id}", byId(id))) });
}
