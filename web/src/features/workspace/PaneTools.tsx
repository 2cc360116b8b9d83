import { Columns2, EllipsisVertical, Maximize2, Minimize2 } from "lucide-react";
import { commands } from "@/features/commands/registry";
import { useStore } from "@/lib/store";
import { IconButton } from "@/ui/Button";
import { ActionMenu } from "@/ui/Menu";
import { splitPane, toggleExpanded } from "./actions";
import { WorkspaceMenu } from "./WorkspaceMenu";

/** What a pane has around it: no other pane, others, others that it is expanded over, or a screen too narrow for any. */
export type Among = "none" | "others" | "hidden" | "narrow";

const IN_MENU = ["pane.split.right", "pane.split.down", "pane.balance", "tab.keep", "tab.close.others", "pane.close"];

/** These act on the focused pane, which is this one by the time that any of them is pressed. */
export function PaneTools({ among, first }: { among: Among; first: boolean }) {
  const offered = useStore(commands);
  const actions = IN_MENU.flatMap((id) => {
    const { title: label, icon, run, disabled } = offered.find((command) => command.id === id) ?? {};
    return label && icon && run && !disabled ? { label, icon, run } : [];
  });
  const small = among !== "none";
  return (
    <>
      {among === "none" && <IconButton icon={Columns2} label="Split right" onClick={() => splitPane("right")} />}
      {among === "others" && <IconButton small icon={Maximize2} label="Expand pane" onClick={toggleExpanded} />}
      {among === "hidden" && (
        <IconButton small icon={Minimize2} label="Show all panes" className="text-accent!" onClick={toggleExpanded} />
      )}
      {small && <ActionMenu small icon={EllipsisVertical} label="Pane actions" actions={actions} />}
      {first && <WorkspaceMenu />}
    </>
  );
}
