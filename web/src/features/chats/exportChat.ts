import { API_ROOT } from "@/api/client";

/** The browser's own download, so that a chat of any size never passes through the page. */
export function exportChat(id: string, format: "markdown" | "json") {
  Object.assign(document.createElement("a"), {
    href: `${API_ROOT}/chats/${id}/export?format=${format}`,
    download: "",
  }).click();
}
