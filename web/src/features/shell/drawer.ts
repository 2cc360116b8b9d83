import { createStore } from "@/lib/store";

/** Whether the sidebar is open over the page, which is how a narrow screen shows it. */
export const drawerOpen = createStore(false);
