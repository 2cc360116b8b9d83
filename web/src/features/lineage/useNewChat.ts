import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { cache, refresh } from "@/api/cache";
import type { Chat } from "@/api/types";

/** Makes a chat, and goes to it. With `onClose`, the failure is for a dialog to show. */
export function useNewChat(make: () => Promise<Chat>, onClose?: () => void) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: make,
    meta: { inline: Boolean(onClose) },
    onSuccess: (chat) => {
      cache.setQueryData(["chat", chat.id], chat);
      refresh("chats");
      onClose?.();
      return navigate({ to: "/chats/$chatId", params: { chatId: chat.id } });
    },
  });
}
