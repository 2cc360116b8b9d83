import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";
import type { BudgetFields } from "@/api/types";
import { browserZone } from "@/lib/format";

/** No live frame tells of spend, which changes with every turn of every chat. */
const refetchInterval = 30_000;

export function useSpend(days: string) {
  return useQuery({
    queryKey: ["spend", days],
    queryFn: () => call(api.GET("/spend", { params: { query: { days, zone: browserZone() } } })),
    placeholderData: keepPreviousData,
    refetchInterval,
    staleTime: 0,
  });
}

export function useBudgets() {
  return useQuery({
    queryKey: ["budgets"],
    queryFn: async () => (await call(api.GET("/budgets"))).items,
    refetchInterval,
    staleTime: 0,
  });
}

export async function saveBudget(id: string | undefined, body: BudgetFields) {
  await call(id ? api.PUT("/budgets/{id}", { ...byId(id), body }) : api.POST("/budgets", { body }));
  await refresh("budgets");
}

export async function deleteBudget(id: string) {
  await call(api.DELETE("/budgets/{id}", byId(id)));
  await refresh("budgets");
}
