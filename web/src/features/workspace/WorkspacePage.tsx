import { useLocation } from "@tanstack/react-router";
import { keyOf, viewAt } from "./address";
import { VIEWS } from "./views";

export function WorkspacePage() {
  const view = viewAt(useLocation());
  return (
    view && (
      <div key={keyOf(view)} className="@container flex min-h-0 flex-1 flex-col">
        {VIEWS[view.kind]?.show(view)}
      </div>
    )
  );
}
