import { refresh } from "@/api/cache";
import type { Terminal } from "@/api/types";
import { perform } from "@/features/commands/dispatch";
import { isTouch } from "@/lib/keys";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Callout } from "@/ui/States";
import type { Over } from "./link";
import { endTerminal } from "./queries";
import { TerminalScreen } from "./TerminalScreen";
import { howItEnded } from "./words";

/** All that may depend on a CLI's account. */
const askAgain = () => {
  for (const key of ["survey", "options", "allowances"]) refresh(key);
};

export function SignInDialog({ terminal, onClose }: { terminal: Terminal; onClose: () => void }) {
  const close = () => {
    onClose();
    perform(() => endTerminal(terminal.id).finally(askAgain));
  };
  const outcome = (state: Over) => {
    const finished = state.is === "ended" && state.exit.status === 0;
    const done = (
      <Button small autoFocus look={finished ? "primary" : "plain"} onClick={close}>
        Done
      </Button>
    );
    return (
      <Callout tone={finished ? "quiet" : "warn"} role="status" action={done}>
        {finished
          ? `The sign-in has finished.${terminal.chatId ? " Send your message again." : ""}`
          : `The sign-in did not finish. ${state.is === "ended" ? howItEnded(state.exit) : "Its terminal is gone"}.`}
      </Callout>
    );
  };
  return (
    <Dialog wide focusesItself={!isTouch()} title={terminal.title} onClose={close}>
      <p className="-mt-3 mb-3 text-muted">
        Click the link that it shows, and paste any code that you are given. The CLI keeps its own sign-in.
      </p>
      <div className="flex h-[min(28rem,60dvh)] flex-col overflow-hidden rounded-xl border">
        <TerminalScreen focused terminal={terminal} onOver={askAgain} over={outcome} />
      </div>
    </Dialog>
  );
}
