import { Shelf } from "./storage";
import { createStore } from "./store";

export type Theme = "system" | "light" | "dark";

const shelf = new Shelf<Theme>("appearance");

export const theme = createStore(shelf.get("theme") ?? "system");

export function applyTheme() {
  document.documentElement.dataset.theme = theme.get();
}

export function chooseTheme(choice: Theme) {
  shelf.put("theme", choice);
  theme.set(choice);
  applyTheme();
}
