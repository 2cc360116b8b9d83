import { useRef, useState } from "react";
import { reshape } from "./actions";
import { useDragWatch } from "./drag";
import { measure, moveSeam, WHOLE } from "./geometry";
import { tabsOf } from "./layout";
import { useNarrow } from "./narrow";
import { focusedPaneOf } from "./navigation";
import { PaneBox } from "./PaneBox";
import { Resizer } from "./Resizer";
import { usePaneCommands } from "./usePaneCommands";
import type { Workspace } from "./workspaces";

interface Props {
  workspace: Workspace;
  /** It shows a view that may turn out to belong in another, so it cannot be rearranged yet. */
  provisional: boolean;
}

/** The panes are siblings, placed by their areas, so that no split or resize makes React build a view anew. */
export function Panes({ workspace, provisional }: Props) {
  const narrow = useNarrow();
  const frame = useRef<HTMLDivElement>(null);
  const [pulled, setPulled] = useState<{ seamId: string; to: number }>();
  usePaneCommands(workspace, narrow, !provisional);
  useDragWatch();

  const focused = focusedPaneOf(workspace);
  const { panes, seams } = measure(pulled ? moveSeam(workspace.layout, pulled.seamId, pulled.to) : workspace.layout);
  const alone = narrow || (workspace.expanded && panes.length > 1);
  const shown = alone ? [{ pane: focused, area: WHOLE }] : panes;
  return (
    <div ref={frame} inert={provisional} className="relative min-h-0 flex-1">
      {shown.map(({ pane, area }) => (
        <PaneBox
          key={pane.id}
          pane={pane}
          area={area}
          tabs={narrow ? tabsOf(workspace.layout) : pane.tabs}
          number={panes.findIndex((other) => other.pane.id === pane.id) + 1}
          focused={pane.id === focused.id}
          among={narrow ? "narrow" : panes.length === 1 ? "none" : alone ? "hidden" : "others"}
        />
      ))}
      {!alone &&
        seams.map((seam) => (
          <Resizer
            key={seam.id}
            seam={seam}
            frame={frame}
            onPull={(to) => setPulled({ seamId: seam.id, to })}
            onRelease={(to) => {
              setPulled(undefined);
              if (to !== undefined) reshape((layout) => moveSeam(layout, seam.id, to));
            }}
          />
        ))}
    </div>
  );
}
