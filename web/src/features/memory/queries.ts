import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call, itemsOf, paging } from "@/api/client";
import type { MemoryFields, Tier } from "@/api/types";
import { useMonitors } from "@/features/monitors/queries";

/** The scope of what a whole project shares. Every other scope is a monitor's id. */
export const SHARED = "shared";

export const scopeOf = ({ monitorId }: { monitorId?: string }) => monitorId ?? SHARED;

export function useScopes(projectId: string) {
  const monitors = useMonitors().data?.filter((monitor) => monitor.projectId === projectId) ?? [];
  return [{ value: SHARED, label: "Whole project" }, ...monitors.map(({ id, name }) => ({ value: id, label: name }))];
}

export function useMemories(projectId: string, scope: string | undefined, tier: Tier) {
  const query = { projectId, tier, ...(scope === SHARED ? { shared: "true" } : { monitorId: scope }) };
  return useInfiniteQuery({
    ...paging,
    queryKey: ["memories", "list", query],
    queryFn: ({ pageParam: before }) => call(api.GET("/memories", { params: { query: { ...query, before } } })),
    select: itemsOf,
  });
}

export function useMemory(id: string) {
  return useQuery({ queryKey: ["memories", id], queryFn: () => call(api.GET("/memories/{id}", byId(id))) });
}

export function useMemoryUse() {
  return useQuery({ queryKey: ["memories", "use"], queryFn: () => call(api.GET("/memories/use")) });
}

const thenRefresh = <T>(request: Promise<T>) => request.finally(() => refresh("memories"));

export const saveMemory = (id: string | undefined, body: MemoryFields) =>
  thenRefresh(call(id ? api.PUT("/memories/{id}", { ...byId(id), body }) : api.POST("/memories", { body })));

export const pinMemory = (id: string, pinned: boolean) =>
  thenRefresh(call(api.PUT("/memories/{id}/pin", { ...byId(id), body: { pinned } })));

export const demoteMemory = (id: string) => thenRefresh(call(api.POST("/memories/{id}/demotion", byId(id))));

export const deleteMemory = (id: string) => thenRefresh(call(api.DELETE("/memories/{id}", byId(id))));

export const consolidate = (projectId: string) =>
  thenRefresh(call(api.POST("/memories/consolidation", { body: { projectId } })));
