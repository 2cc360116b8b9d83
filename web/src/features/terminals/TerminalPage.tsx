import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Plus, Power, SquareTerminal } from "lucide-react";
import { useState } from "react";
import { refresh } from "@/api/cache";
import { hasStatus } from "@/api/problem";
import type { Terminal } from "@/api/types";
import { perform } from "@/features/commands/dispatch";
import { goTo } from "@/features/commands/focus";
import { useCommands } from "@/features/commands/registry";
import { HostTag } from "@/features/hosts/HostTag";
import { Page, PageHeader } from "@/features/shell/Page";
import { closeTabsOf } from "@/features/workspace/actions";
import { addressOf } from "@/features/workspace/address";
import { usePaneFocused } from "@/features/workspace/pane";
import { Button, IconButton } from "@/ui/Button";
import { Callout, Empty, Loading, Problem } from "@/ui/States";
import { NEW_TERMINAL } from "./commands";
import { EndTerminalDialog, endAndClose } from "./EndTerminal";
import type { Over } from "./link";
import { openTerminal, useTerminal } from "./queries";
import { TerminalScreen } from "./TerminalScreen";
import { howItEnded } from "./words";

const GONE = "It was ended, or its runner has restarted.";

/** In the same place. Its chat may have been deleted since. */
async function openAnother({ chatId, projectId, hostId }: Terminal) {
  const inProject = () => openTerminal({ projectId, hostId });
  const inChat = () =>
    openTerminal({ chatId }).catch((error) => (hasStatus(error, 404) ? inProject() : Promise.reject(error)));
  const { id } = await (chatId ? inChat() : inProject());
  await goTo(addressOf({ kind: "terminal", id }));
}

function Aftermath({ terminal, state }: { terminal: Terminal; state: Over }) {
  const close = useMutation({ mutationFn: () => endAndClose(terminal.id) });
  const again = useMutation({ mutationFn: () => openAnother(terminal).then(() => endAndClose(terminal.id)) });
  const actions = (
    <>
      {!terminal.signIn && (
        <Button small busy={again.isPending} onClick={() => again.mutate()}>
          Open again
        </Button>
      )}
      <Button small busy={close.isPending} onClick={() => close.mutate()}>
        Close
      </Button>
    </>
  );
  return (
    <Callout tone="quiet" role="status" action={actions}>
      {state.is === "gone" ? GONE : howItEnded(state.exit)}
    </Callout>
  );
}

function OpenTerminal({ terminal }: { terminal: Terminal }) {
  const focused = usePaneFocused();
  const [ending, setEnding] = useState(false);
  const shell = !terminal.signIn;
  useCommands(
    [
      shell && { ...NEW_TERMINAL, run: () => openAnother(terminal) },
      { id: "end-terminal", title: "End this terminal", group: "Terminal", icon: Power, run: () => setEnding(true) },
    ],
    focused,
  );
  const onOver = (state: Over) => {
    if (!shell) refresh("survey");
    // As in any terminal, `exit` closes the tab. A failure, or one that was opened after its end, stays to be read.
    else if (state.is === "ended" && state.exit.status === 0 && !terminal.exit) perform(() => endAndClose(terminal.id));
  };
  return (
    <>
      <PageHeader title={terminal.title}>
        <p title={terminal.folder} className="@max-md:hidden min-w-0 flex-1 truncate text-muted">
          {terminal.folder}
        </p>
        <HostTag hostId={terminal.hostId} className="max-w-40 shrink-[2]" />
        <div className="ml-auto flex shrink-0">
          {shell && (
            <IconButton icon={Plus} label="New terminal" onClick={() => perform(() => openAnother(terminal))} />
          )}
          <IconButton icon={Power} label="End terminal" onClick={() => setEnding(true)} />
        </div>
      </PageHeader>
      <TerminalScreen
        terminal={terminal}
        focused={focused}
        onOver={onOver}
        over={(state) => <Aftermath terminal={terminal} state={state} />}
      />
      {ending && <EndTerminalDialog terminal={terminal} onClose={() => setEnding(false)} />}
    </>
  );
}

export function TerminalPage({ terminalId }: { terminalId: string }) {
  const { data, error, refetch } = useTerminal(terminalId);
  if (data) return <OpenTerminal key={data.id} terminal={data} />;
  return (
    <Page title="Terminal">
      {hasStatus(error, 404) ? (
        <Empty icon={SquareTerminal} title="This terminal is gone">
          <p>
            {GONE}{" "}
            <Link to="/terminals" className="link">
              See those that are open
            </Link>
          </p>
          <Button className="mt-4" onClick={() => closeTabsOf(terminalId)}>
            Close
          </Button>
        </Empty>
      ) : error ? (
        <Problem error={error} retry={refetch} />
      ) : (
        <Loading label="Loading the terminal" />
      )}
    </Page>
  );
}
