import { keepPreviousData, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";
import type { HarnessKind } from "@/api/types";

/** The socket does not announce hosts, so they are polled. */
export function useHosts() {
  return useQuery({
    queryKey: ["hosts"],
    queryFn: async () => (await call(api.GET("/hosts"))).items,
    refetchInterval: ({ state }) => (state.data?.[0]?.online ? 10_000 : 2000),
  });
}

export const useDefaultHost = () => useHosts().data?.[0];

export function useSurvey() {
  const host = useDefaultHost();
  return useQuery({
    queryKey: ["survey", host?.id, host?.online],
    queryFn: host ? () => call(api.GET("/hosts/{id}/harnesses", byId(host.id))) : skipToken,
  });
}

export function useInstall(harness: HarnessKind) {
  const id = useDefaultHost()?.id ?? "";
  return useMutation({
    mutationKey: ["install", harness],
    mutationFn: () => call(api.POST("/hosts/{id}/harnesses/{harness}/install", { params: { path: { id, harness } } })),
    onSuccess: () => refresh("survey"),
    meta: { inline: true },
  });
}

export const listFolders = (id: string, path: string) =>
  call(api.GET("/hosts/{id}/folders", { params: { path: { id }, query: { path } } }));

export function useFolders(hostId: string, path: string) {
  return useQuery({
    queryKey: ["folders", hostId, path],
    queryFn: () => listFolders(hostId, path),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
}

export const cloneRepository = (hostId: string, url: string, parent: string) =>
  call(api.POST("/hosts/{id}/clones", { ...byId(hostId), body: { url, parent } }));
