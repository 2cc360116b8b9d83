import type { Terminal } from "@/api/types";
import { closeTabsOf } from "@/features/workspace/actions";
import { ConfirmDialog } from "@/ui/prompts";
import { endTerminal } from "./queries";

export async function endAndClose(id: string) {
  await endTerminal(id);
  await closeTabsOf(id);
}

export function EndTerminalDialog({ terminal, onClose }: { terminal: Terminal; onClose: () => void }) {
  return (
    <ConfirmDialog
      title="End this terminal?"
      action="End terminal"
      run={() => endAndClose(terminal.id)}
      onClose={onClose}
    >
      Everything that was started in “{terminal.title}” ends too, background jobs included.
    </ConfirmDialog>
  );
}
