import { type LucideIcon, MessageSquare, Radar } from "lucide-react";
import type { ReactNode } from "react";
import { hasStatus } from "@/api/problem";
import { titleOf, useChat } from "@/features/chats/queries";
import { useRun } from "@/features/runs/queries";
import { titleOfRun } from "@/features/runs/words";
import { lazy } from "@/lib/lazy";
import type { Kind, View } from "./address";

/** What a tab says about its view. Each part is missing until it is known. */
export interface About {
  title?: string;
  projectId?: string;
  /** The server no longer has it. */
  gone?: boolean;
}

interface Row {
  icon: LucideIcon;
  /** Stands in for the title. */
  noun: string;
  /** Runs for hidden tabs too, so it reads a cached query and no more. */
  useAbout(id: string): About;
  show(view: View): ReactNode;
}

const ChatPage = lazy(() => import("@/features/chats/ChatPage"), "ChatPage");
const RunPage = lazy(() => import("@/features/runs/RunPage"), "RunPage");

function useAboutChat(id: string): About {
  const { data, error } = useChat(id);
  return { title: data && titleOf(data), projectId: data?.projectId, gone: hasStatus(error, 404) };
}

function useAboutRun(id: string): About {
  const { data, error } = useRun(id);
  return { title: data && titleOfRun(data), projectId: data?.projectId, gone: hasStatus(error, 404) };
}

export const VIEWS: Partial<Record<Kind, Row>> = {
  chat: { icon: MessageSquare, noun: "Chat", useAbout: useAboutChat, show: ({ id }) => <ChatPage chatId={id} /> },

  run: { icon: Radar, noun: "Run", useAbout: useAboutRun, show: ({ id }) => <RunPage runId={id} /> },
};
