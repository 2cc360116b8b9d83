import { focusPane, isShown } from "./focus";

const ROW = "[data-row], .row, li";
const CONTROL = "a[href], button:enabled, [tabindex]";
/** Arrows and Esc mean something else in these. */
const OWN_KEYS =
  "input, textarea, select, [role=combobox], [role=listbox], [role=menu], [role=tablist], [role=slider], dialog";

/** Where the focus stops in each row of a list. */
function stopsIn(list: Element) {
  const stops = [...list.querySelectorAll<HTMLElement>(ROW)].flatMap((row) =>
    row.matches(CONTROL) ? row : (row.querySelector<HTMLElement>(ROW) ?? row.querySelector<HTMLElement>(CONTROL) ?? []),
  );
  return [...new Set(stops)].filter((stop) => stop.matches(CONTROL) && isShown(stop));
}

function isOnScreen(element: Element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function destination(key: string, from: Element) {
  const list = from === document.body ? from.querySelector("main [data-rows]") : from.closest("[data-rows]");
  if (!list) return undefined;
  const stops = stopsIn(list);
  // Until a row is in sight, the arrows scroll the page.
  if (from.contains(list)) return key === "ArrowDown" ? stops.find(isOnScreen) : undefined;
  const row = from.closest(ROW) ?? from;
  const beyond = (side: number) => (stop: Element) => !row.contains(stop) && row.compareDocumentPosition(stop) & side;
  if (key === "ArrowDown") return stops.find(beyond(Node.DOCUMENT_POSITION_FOLLOWING));
  if (key === "ArrowUp") return stops.findLast(beyond(Node.DOCUMENT_POSITION_PRECEDING));
  return { Home: stops[0], End: stops.at(-1) }[key];
}

function move(event: KeyboardEvent) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (!(target instanceof HTMLElement) || target.closest(OWN_KEYS)) return;
  if (key === "Escape" && !document.querySelector("[role=dialog], [role=menu]")) focusPane();
  const folds = { ArrowLeft: "true", ArrowRight: "false" }[key];
  if (folds && target.ariaExpanded === folds && !target.ariaHasPopup) target.click();
  const next = /^(ArrowDown|ArrowUp|Home|End)$/.test(key) && destination(key, target);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** Arrows move between the rows of anything marked `data-rows`, and Esc leads back to the pane. A view's own keys come first. */
export function listenForArrows() {
  window.addEventListener("keydown", move);
  return () => window.removeEventListener("keydown", move);
}
