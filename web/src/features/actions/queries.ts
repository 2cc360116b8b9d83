import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call, itemsOf, paging } from "@/api/client";

export function useActions() {
  return useInfiniteQuery({
    ...paging,
    queryKey: ["actions"],
    queryFn: ({ pageParam: before }) => call(api.GET("/actions", { params: { query: { before } } })),
    select: itemsOf,
  });
}

export function useResolve(id: string) {
  return useMutation({
    mutationFn: (arrived: boolean) => call(api.POST("/actions/{id}/resolution", { ...byId(id), body: { arrived } })),
    onSettled: () => Promise.all(["actions", "approvals", "runs", "tasks"].map((name) => refresh(name))),
  });
}
