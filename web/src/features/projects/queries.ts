import { useQuery } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";

export function useProjects() {
  return useQuery({
    queryKey: ["projects"],
    queryFn: async () => (await call(api.GET("/projects"))).items,
  });
}

export const useProject = (id: string | undefined) => useProjects().data?.find((project) => project.id === id);

export async function createProject(hostId: string, name: string, folder: string) {
  const project = await call(api.POST("/projects", { body: { hostId, name, folder } }));
  await refresh("projects");
  return project;
}

export async function changeProject(id: string, body: { name?: string; folder?: string }) {
  await call(api.PATCH("/projects/{id}", { ...byId(id), body }));
  await refresh("projects");
}

export async function deleteProject(id: string) {
  await call(api.DELETE("/projects/{id}", byId(id)));
  await Promise.all([refresh("projects"), refresh("chats"), refresh("chat"), refresh("approvals")]);
}
