import { Link, useLocation } from "@tanstack/react-router";
import { LayoutGrid } from "lucide-react";
import { useState } from "react";
import { Page } from "@/features/shell/Page";
import { useSelected } from "@/lib/store";
import { Empty, Loading } from "@/ui/States";
import { type Outcome, ViewArrival, WorkspaceArrival } from "./Arrival";
import { viewAt } from "./address";
import { showing } from "./navigation";
import { Panes } from "./Panes";
import { currentOf, workspaces } from "./workspaces";

export function WorkspacePage() {
  const location = useLocation();
  const view = viewAt(location);
  const id = /^\/workspaces\/([^/]+)/.exec(location.pathname)?.[1];
  const workspace = useSelected(workspaces, currentOf);
  const [outcome, setOutcome] = useState<Outcome>();
  return (
    <>
      {view && <ViewArrival key={view.kind} view={view} onOutcome={setOutcome} />}
      {id && <WorkspaceArrival id={id} onOutcome={setOutcome} />}
      {outcome === "missing" ? (
        <Page title="Workspace">
          <Empty icon={LayoutGrid} title="This workspace does not exist">
            It may have been deleted, or be someone else's.{" "}
            <Link to="/" className="link">
              Go to Wardroom
            </Link>
          </Empty>
        </Page>
      ) : outcome ? (
        <Panes
          provisional={outcome === "awaited"}
          workspace={outcome === "awaited" && view ? showing(workspace, view, false) : workspace}
        />
      ) : (
        <div className="column pt-18">
          <Loading label="Loading the workspace" />
        </div>
      )}
    </>
  );
}
