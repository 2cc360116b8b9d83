import { router } from "@/router";
import { addressOf, type View } from "./address";

/** Shows a view in the pane next to the focused one, which is split off if there is none. */
export const openBeside = (view: View) => router.navigate(addressOf(view));
