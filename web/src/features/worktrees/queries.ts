import { useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";

export const useWorktrees = () =>
  useQuery({ queryKey: ["worktrees"], queryFn: async () => (await call(api.GET("/worktrees"))).items, staleTime: 0 });

export const useWorktreeState = (id: string) =>
  useQuery({
    queryKey: ["worktree", id],
    queryFn: () => call(api.GET("/worktrees/{id}/state", byId(id))),
    staleTime: 0,
    gcTime: 0,
  });

export async function removeWorktree(id: string, keepBranch: boolean) {
  try {
    await call(api.DELETE("/worktrees/{id}", { params: { path: { id }, query: { keepBranch: `${keepBranch}` } } }));
  } catch (error) {
    refresh("worktree", id);
    throw error;
  }
  // Its branch may have been the other one that held another's commits.
  await refresh("worktrees");
  refresh("worktree");
}

export async function restoreWorktree(id: string) {
  await call(api.POST("/worktrees/{id}/restoration", byId(id)));
  await refresh("chat");
  refresh("git");
}
