import { useMutation } from "@tanstack/react-query";
import type { Chat } from "@/api/types";
import { Button } from "@/ui/Button";
import { Callout } from "@/ui/States";
import { restoreWorktree } from "./queries";

export function RemovedNote({ chat: { worktree } }: { chat: Chat }) {
  const restore = useMutation({ mutationFn: restoreWorktree });
  if (!worktree?.removed) return null;
  const action = (
    <Button small busy={restore.isPending} onClick={() => restore.mutate(worktree.id)}>
      Restore worktree
    </Button>
  );
  return (
    <Callout tone="warn" action={action}>
      This chat's worktree was cleaned up, so messages wait. Restore it to carry on.
    </Callout>
  );
}
