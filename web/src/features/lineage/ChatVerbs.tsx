import { ArrowRightLeft, FoldVertical, GitFork, Split } from "lucide-react";
import { useState } from "react";
import { api, byId, call } from "@/api/client";
import type { Chat } from "@/api/types";
import { useAgentOptions } from "@/features/agents/queries";
import { useOutbox } from "@/features/outbox/useOutbox";
import { Spinner } from "@/ui/Button";
import { ActionMenu } from "@/ui/Menu";
import { HandOffDialog } from "./HandOffDialog";
import { useNewChat } from "./useNewChat";

/** What can be done with a conversation once it has begun. */
export function ChatVerbs({ chat }: { chat: Chat }) {
  const outbox = useOutbox();
  const [opened, setOpened] = useState(false);
  const [handingOff, setHandingOff] = useState(false);
  const options = useAgentOptions(chat.agentId, chat.hostId, opened);
  const fork = useNewChat(() => call(api.POST("/chats/{id}/forks", byId(chat.id))));
  if (chat.origin || chat.seq === 0) return null;
  if (fork.isPending) {
    return (
      <p role="status" className="flex shrink-0 items-center gap-1.5 px-2 text-muted text-xs">
        <Spinner /> <span className="@max-xl:sr-only">Forking</span>
      </p>
    );
  }
  const can = options.data?.capabilities ?? [];
  const compact = () => outbox.add(chat.id, "/compact", []);
  return (
    <>
      <ActionMenu
        icon={Split}
        label="Conversation actions"
        onOpen={() => setOpened(true)}
        note={!options.data && (options.error?.message ?? "Asking the agent what else it can do…")}
        actions={[
          { label: "Hand off", icon: ArrowRightLeft, run: () => setHandingOff(true) },
          ...(can.includes("fork") ? [{ label: "Fork", icon: GitFork, run: fork.mutate }] : []),
          ...(can.includes("compact") && !chat.archived
            ? [{ label: "Compact", icon: FoldVertical, run: compact }]
            : []),
        ]}
      />
      {handingOff && <HandOffDialog chat={chat} onClose={() => setHandingOff(false)} />}
    </>
  );
}
