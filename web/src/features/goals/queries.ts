import { useMutation } from "@tanstack/react-query";
import { refresh } from "@/api/cache";
import { api, byId, call } from "@/api/client";
import type { GoalFields } from "@/api/types";

export async function saveGoal(chatId: string, body: GoalFields) {
  await call(api.PUT("/chats/{id}/goal", { ...byId(chatId), body }));
  await refresh("chat", chatId);
}

export async function clearGoal(chatId: string) {
  await call(api.DELETE("/chats/{id}/goal", byId(chatId)));
  await refresh("chat", chatId);
}

export function useResumeGoal(chatId: string) {
  return useMutation({
    mutationFn: () => call(api.POST("/chats/{id}/goal/resume", byId(chatId))),
    onSettled: () => refresh("chat", chatId),
  });
}
