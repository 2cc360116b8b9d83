import { Link } from "@tanstack/react-router";
import { MessageSquare, SquarePen, X } from "lucide-react";
import { titleOf, useChats } from "@/features/chats/queries";
import { Page } from "@/features/shell/Page";
import { useSelected } from "@/lib/store";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/States";
import { Time } from "@/ui/Time";
import { closePane, putView } from "./actions";
import { frontOf, panesOf } from "./layout";
import { currentOf, workspaces } from "./workspaces";

const OFFERED = 6;
const ROW = "row w-full items-center gap-2.5 rounded-lg px-2.5 py-1.5 text-left";

/** Offers the project's latest chats that are not in sight already. */
export function VacantPane({ paneId }: { paneId: string }) {
  const { projectId, layout } = useSelected(workspaces, currentOf);
  const inSight = panesOf(layout).map((pane) => frontOf(pane)?.kind === "chat" && frontOf(pane)?.id);
  return (
    <Page
      title="Empty pane"
      actions={panesOf(layout).length > 1 && <IconButton icon={X} label="Close pane" onClick={closePane} />}
    >
      <div className="mx-auto flex w-full max-w-sm flex-col gap-px">
        <Link data-row data-autofocus to="/new" search={{ project: projectId }} className={ROW}>
          <SquarePen className="text-muted" /> Start a chat here
        </Link>
        <Loaded query={useChats(false)} label="chats">
          {(chats) =>
            chats
              .filter((chat) => chat.projectId === projectId && !inSight.includes(chat.id))
              .slice(0, OFFERED)
              .map((chat) => (
                <button
                  key={chat.id}
                  data-row
                  type="button"
                  className={ROW}
                  onClick={() => putView({ kind: "chat", id: chat.id }, { paneId })}
                >
                  <MessageSquare className="text-muted" />
                  <span className="flex-1 truncate">{titleOf(chat)}</span>
                  <Time terse at={chat.updatedAt} className="text-muted text-xs" />
                </button>
              ))
          }
        </Loaded>
        <p className="mt-3 px-2.5 text-muted text-xs">Or pick any chat in the sidebar, or drag a tab here.</p>
      </div>
    </Page>
  );
}
