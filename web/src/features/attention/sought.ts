import { createStore } from "@/lib/store";

/** The card that the person is being taken to, until it has the focus. Without an id, the end of the chat. */
export const sought = createStore<{ id?: string; chatId: string } | undefined>(undefined);
