import type { Chat } from "@/api/types";
import { useAgent } from "@/features/agents/queries";
import { useHost } from "@/features/hosts/queries";
import { Button } from "@/ui/Button";
import { Callout } from "@/ui/States";
import { useSaveSettings } from "./queries";

/** For an agent that cannot be made to ask, whose chat starts no turn until a person has accepted that. */
export function FullAccessBar({ chat }: { chat: Chat }) {
  const agent = useAgent(chat.agentId);
  const unavailable = useHost(chat.hostId)?.missingSandbox?.accepted === false;
  const save = useSaveSettings(chat.id);
  if (!agent?.needsFullAccess || chat.settings.permissionMode === "full" || chat.archived || chat.origin) return null;
  const allow = !unavailable && (
    <Button small busy={save.isPending} onClick={() => save.mutate({ ...chat.settings, permissionMode: "full" })}>
      Give Full access
    </Button>
  );
  return (
    <Callout tone="warn" action={allow}>
      {agent.name} edits files and runs commands without asking, so it works only with Full access.
      {unavailable && " That is off, because this host has no sandbox. Settings says how to switch it on."}
    </Callout>
  );
}
