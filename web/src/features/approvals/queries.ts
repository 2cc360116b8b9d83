import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call, everyPage, itemsOf, paging } from "@/api/client";
import type { DecisionRequest } from "@/api/types";

export function usePendingApprovals() {
  return useQuery({
    queryKey: ["approvals", "pending"],
    queryFn: () =>
      everyPage((page) => call(api.GET("/approvals", { params: { query: { ...page, status: "pending" } } }))),
  });
}

export type Verdict = Omit<DecisionRequest, "revision">;

/** @param revision the one on screen, to which the consent is bound */
export function useDecide(id: string, revision: number) {
  return useMutation({
    mutationFn: (verdict: Verdict) =>
      call(api.POST("/approvals/{id}/decision", { ...byId(id), body: { ...verdict, revision } })),
    // Not awaited: the card shows the answer at once.
    onSettled: () => void refresh("approvals"),
  });
}

export function useRules() {
  return useInfiniteQuery({
    ...paging,
    queryKey: ["approvals", "rules"],
    queryFn: ({ pageParam: before }) => call(api.GET("/rules", { params: { query: { before } } })),
    select: itemsOf,
  });
}

export function useRevoke(id: string) {
  return useMutation({
    mutationFn: () => call(api.DELETE("/rules/{id}", byId(id))),
    onSettled: () => refresh("approvals"),
  });
}

export function useAudit() {
  return useInfiniteQuery({
    ...paging,
    queryKey: ["approvals", "audit"],
    queryFn: ({ pageParam: before }) => call(api.GET("/audit", { params: { query: { before } } })),
    select: itemsOf,
  });
}
