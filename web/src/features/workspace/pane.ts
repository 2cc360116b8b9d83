import { createContext, type ReactNode, type RefObject, use, useCallback } from "react";

interface Standing {
  focused: boolean;
  viewKey?: string;
  box?: RefObject<HTMLElement | null>;
  /** Only while other panes are in sight. */
  number?: number;
  underTabs?: boolean;
  /** For the view's header, where the pane has no strip of tabs to hold them. */
  tools?: ReactNode;
}

/** Where a view stands in the workspace. A page outside it counts as focused. */
export const PaneContext = createContext<Standing>({ focused: true });

/** Whether this view is the one that keys act on. */
export const usePaneFocused = () => use(PaneContext).focused;

/** A landmark's name that no other pane in sight has. */
export function usePaneName(name: string) {
  const { number } = use(PaneContext);
  return number ? `${name} of pane ${number}` : name;
}

const offsets = new Map<string, number>();

/** A ref for a view's scroller, which is then where it was left when its tab comes forward again. */
export function useKeptScroll() {
  const { viewKey } = use(PaneContext);
  return useCallback(
    (scroller: HTMLElement | null) => {
      if (!scroller || !viewKey) return;
      scroller.scrollTop = offsets.get(viewKey) ?? 0;
      return () => void offsets.set(viewKey, scroller.scrollTop);
    },
    [viewKey],
  );
}
