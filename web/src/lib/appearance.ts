import { Shelf } from "./storage";
import { createStore } from "./store";

export const THEMES = { system: "System", light: "Light", dark: "Dark" };
export const TAB_STYLES = { boxed: "Boxed", underlined: "Underlined", pills: "Pills" };
export const ACCENTS = {
  indigo: "Indigo",
  blue: "Blue",
  teal: "Teal",
  green: "Green",
  orange: "Orange",
  pink: "Pink",
  violet: "Violet",
  graphite: "Graphite",
};
/** In percent. */
export const SCALES = [80, 90, 100, 110, 125, 150, 175, 200];

export interface Appearance {
  theme: keyof typeof THEMES;
  accent: keyof typeof ACCENTS;
  tabs: keyof typeof TAB_STYLES;
  scale: number;
}

const USUAL: Appearance = { theme: "system", accent: "indigo", tabs: "boxed", scale: 100 };

/** public/appearance.js reads it too, before the first paint. */
const shelf = new Shelf<Partial<Appearance>>("appearance");

const stored = () => ({ ...USUAL, ...shelf.get("chosen") });

/** Its listeners find the page changed already. */
export const appearance = createStore(stored());

function apply(chosen: Appearance) {
  const { scale, ...named } = chosen;
  Object.assign(document.documentElement.dataset, named);
  document.documentElement.style.setProperty("--scale", `${scale}%`);
  appearance.set(chosen);
}

/** Follows what this browser's other tabs choose, too. */
export function keepAppearance() {
  apply(stored());
  shelf.watch(() => apply(stored()));
}

export function chooseAppearance(choice: Partial<Appearance>) {
  const chosen = { ...appearance.get(), ...choice };
  shelf.put("chosen", chosen);
  apply(chosen);
}

/** The next scale up or down, if there is one. */
export const scaleBeside = (scale: number, step: 1 | -1): number | undefined => SCALES[SCALES.indexOf(scale) + step];
