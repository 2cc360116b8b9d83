import { useMutation, useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";
import type { AgentChange, NewAgent } from "@/api/types";

export function useAgents() {
  return useQuery({
    queryKey: ["agents"],
    queryFn: async () => (await call(api.GET("/agents"))).items,
  });
}

export const useAgent = (id: string) => useAgents().data?.find((agent) => agent.id === id);

/** Asking starts the CLI, so it waits until the options are `wanted`, and the answer is kept. */
export function useAgentOptions(id: string, hostId: string, wanted: boolean) {
  return useQuery({
    queryKey: ["options", id, hostId],
    queryFn: () => call(api.GET("/agents/{id}/options", { params: { path: { id }, query: { hostId } } })),
    enabled: wanted,
    staleTime: 600_000,
    gcTime: 3_600_000,
    retry: false,
    refetchOnWindowFocus: false,
  });
}

export async function createAgent(body: NewAgent) {
  const agent = await call(api.POST("/agents", { body }));
  await refresh("agents");
  return agent;
}

export const useCreateAgent = () => useMutation({ mutationFn: createAgent });

export async function updateAgent(id: string, body: AgentChange) {
  const agent = await call(api.PUT("/agents/{id}", { ...byId(id), body }));
  refresh("options", id);
  await refresh("agents");
  return agent;
}

export async function deleteAgent(id: string) {
  await call(api.DELETE("/agents/{id}", byId(id)));
  await refresh("agents");
}
