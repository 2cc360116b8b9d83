import { FileDiff } from "lucide-react";
import type { Chat } from "@/api/types";
import { useCommands } from "@/features/commands/registry";
import { LineCounts } from "@/features/content/LineCounts";
import { openBeside } from "@/features/workspace/actions";
import { usePaneFocused } from "@/features/workspace/pane";
import { counted } from "@/lib/format";
import { Button } from "@/ui/Button";
import { Branch, branchName, distances } from "./Branch";
import { totals, useChanges } from "./queries";

/** The chat's branch and how much has changed on it, which leads to those changes. */
export function ChangesButton({ chat }: { chat: Chat }) {
  const { head, files = [], more = 0 } = useChanges(chat).data ?? {};
  const open = () => openBeside({ kind: "changes", id: chat.id });
  useCommands(
    [
      {
        id: "changes.show",
        title: "Show changes",
        group: "Changes",
        icon: FileDiff,
        keys: "Mod+G D",
        keywords: "git diff review",
        run: open,
      },
    ],
    usePaneFocused(),
  );
  if (!head) return null;
  const facts = [
    branchName(head),
    ...distances(head).map(({ words }) => words),
    counted(files.length + more, "changed file"),
  ];
  const lines = totals(files);
  const label = `Changes: ${facts.join(", ")}`;
  return (
    <Button
      small
      look="ghost"
      title={label}
      className="relative max-w-32 overflow-clip @xl:max-w-52 @4xl:max-w-64 @max-3xs:hidden @max-lg:[&_svg]:size-4"
      onClick={open}
    >
      <span className="sr-only">{label}</span>
      <span aria-hidden className="flex min-w-0 items-center gap-1.5">
        <Branch head={head} className="@lg:flex hidden" />
        {lines.added + lines.removed > 0 && (
          <span className="@xl:block ml-1 hidden">
            <LineCounts {...lines} />
          </span>
        )}
      </span>
    </Button>
  );
}
