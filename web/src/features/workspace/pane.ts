import { createContext, use } from "react";

/** Where a view stands in the workspace. A page outside it counts as both. */
export const PaneContext = createContext({ focused: true, visible: true });

/** Whether this view is the one that keys act on. */
export const usePaneFocused = () => use(PaneContext).focused;

export const usePaneVisible = () => use(PaneContext).visible;
