import { Link } from "@tanstack/react-router";
import { ArrowRightLeft, GitFork, SquareTerminal } from "lucide-react";
import { hasStatus } from "@/api/problem";
import type { Chat } from "@/api/types";
import { titleOf, useChat } from "@/features/chats/queries";

const KINDS = {
  fork: { icon: GitFork, words: "Forked from" },
  handOff: { icon: ArrowRightLeft, words: "Handed off from" },
  import: { icon: SquareTerminal, words: "Imported from a terminal session" },
};

function Original({ chatId }: { chatId: string }) {
  const chat = useChat(chatId);
  if (hasStatus(chat.error, 404)) return <span>a chat that has been deleted</span>;
  return (
    <Link to="/chats/$chatId" params={{ chatId }} className="truncate font-medium text-ink hover:underline">
      {chat.data ? titleOf(chat.data) : "another chat"}
    </Link>
  );
}

export function LineageBar({ chat: { lineage } }: { chat: Chat }) {
  if (!lineage) return null;
  const { icon: Icon, words } = KINDS[lineage.kind];
  return (
    <p className="flex h-8 shrink-0 items-center gap-1.5 whitespace-nowrap border-b bg-sunken px-4 text-muted text-xs md:px-5">
      <Icon className="size-3.5" />
      {words} {lineage.chatId && <Original chatId={lineage.chatId} />}
    </p>
  );
}
