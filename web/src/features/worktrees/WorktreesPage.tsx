import { useIsFetching } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { FolderGit2, RefreshCw } from "lucide-react";
import { refresh } from "@/api/cache";
import { Page } from "@/features/shell/Page";
import { Button } from "@/ui/Button";
import { Empty, Loaded } from "@/ui/States";
import { useWorktrees } from "./queries";
import { WorktreeRow } from "./WorktreeRow";

export function WorktreesPage() {
  const query = useWorktrees();
  const checking = useIsFetching({ queryKey: ["worktree"] }) > 0;
  const again = (
    <Button
      small
      look="ghost"
      icon={RefreshCw}
      busy={checking}
      onClick={() => Promise.all([refresh("worktrees"), refresh("worktree")])}
    >
      Check again
    </Button>
  );
  return (
    <Page title="Worktrees" actions={again}>
      <Loaded query={query} label="worktrees">
        {(worktrees) =>
          worktrees.length === 0 ? (
            <Empty icon={FolderGit2} title="No worktrees">
              A{" "}
              <Link to="/new" className="link">
                new chat
              </Link>{" "}
              can work in a checkout of its own, out of the way of you and other agents.
            </Empty>
          ) : (
            <div className="flex flex-col gap-3">
              <p className="text-muted">
                A worktree stays until you remove it here. One that has unsaved work, or is in use, is held back.
              </p>
              <ul className="card divide-y">
                {worktrees.map((worktree) => (
                  <WorktreeRow key={worktree.id} worktree={worktree} />
                ))}
              </ul>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
