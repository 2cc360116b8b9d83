import { Link } from "@tanstack/react-router";
import { Archive } from "lucide-react";
import type { Chat } from "@/api/types";
import { useProject } from "@/features/projects/queries";
import { Page } from "@/features/shell/Page";
import { Empty, Loaded, LoadMore } from "@/ui/States";
import { Time } from "@/ui/Time";
import { ChatMenu } from "./ChatMenu";
import { titleOf, useChats } from "./queries";

function ArchivedChat({ chat }: { chat: Chat }) {
  const project = useProject(chat.projectId);
  return (
    <li className="flex items-center gap-2 pr-2">
      <Link to="/chats/$chatId" params={{ chatId: chat.id }} className="group min-w-0 flex-1 rounded-xl px-4 py-2.5">
        <span className="block truncate font-medium group-hover:text-accent">{titleOf(chat)}</span>
        <span className="block truncate text-muted text-xs">
          {project?.name} · <Time at={chat.updatedAt} />
        </span>
      </Link>
      <ChatMenu chat={chat} />
    </li>
  );
}

export function ArchivedPage() {
  const query = useChats(true);
  return (
    <Page title="Archived">
      <Loaded query={query} label="archived chats">
        {(chats) =>
          chats.length === 0 ? (
            <Empty icon={Archive} title="No archived chats">
              Archive a chat to take it out of the sidebar and keep its transcript.
            </Empty>
          ) : (
            <ul className="card divide-y">
              {chats.map((chat) => (
                <ArchivedChat key={chat.id} chat={chat} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}
