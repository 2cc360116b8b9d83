import { Menu } from "@base-ui/react/menu";
import clsx from "clsx";
import { Check, LayoutPanelLeft } from "lucide-react";
import { commands } from "@/features/commands/registry";
import { useProject } from "@/features/projects/queries";
import { useStore } from "@/lib/store";
import { Button } from "@/ui/Button";
import { ITEM, Popup } from "@/ui/Menu";
import { switchTo } from "./actions";
import { currentOf, siblingsOf, workspaces } from "./workspaces";

const RULE = "-mx-1 my-1 border-t";

function Offers({ ids }: { ids: string[] }) {
  const offered = useStore(commands);
  const found = ids.flatMap((id) => offered.find((command) => command.id === id && !command.disabled) ?? []);
  return (
    <>
      {found.length > 0 && <Menu.Separator className={RULE} />}
      {found.map(({ id, title, icon: Icon, run }) => (
        <Menu.Item key={id} onClick={() => run()} className={clsx(ITEM, "items-center")}>
          {Icon && <Icon className="text-muted" />}
          {title}
        </Menu.Item>
      ))}
    </>
  );
}

export function WorkspaceMenu() {
  const state = useStore(workspaces);
  const here = currentOf(state);
  const siblings = siblingsOf(state);
  const project = useProject(here.projectId);
  if (!project) return null;
  return (
    <Menu.Root>
      <Menu.Trigger
        render={
          <Button small look="ghost" icon={LayoutPanelLeft} title="Workspaces" aria-label={`Workspace: ${here.name}`} />
        }
      >
        {siblings.length > 1 && <span className="max-w-24 truncate">{here.name}</span>}
      </Menu.Trigger>
      <Popup side="bottom" align="end">
        <Menu.RadioGroup value={here.id} onValueChange={switchTo}>
          <p aria-hidden className="truncate px-2 py-1 text-muted text-xs">
            Workspaces in {project.name}
          </p>
          {siblings.map(({ id, name }) => (
            <Menu.RadioItem key={id} value={id} closeOnClick className={clsx(ITEM, "items-center")}>
              <Check className={clsx("text-accent", id !== here.id && "invisible")} />
              <span className="truncate">{name}</span>
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
        <Offers ids={["workspace.new", "workspace.rename", "workspace.delete"]} />
        <Offers ids={["tab.keep", "layout.single", "layout.columns", "layout.grid"]} />
      </Popup>
    </Menu.Root>
  );
}
