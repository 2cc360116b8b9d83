import { expect, test } from "vitest";
import { keyOf, type View } from "./address";
import { grow, measure, neighbour } from "./geometry";
import { type Box, closePane, closeTabs, EMPTY, frontOf, grid, panesOf, place, show, split, tabsOf } from "./layout";
import { alike, lasting, merge } from "./merge";

const chat = (n: number): View => ({ kind: "chat", id: `00000000-0000-4000-8000-${`${n}`.padStart(12, "0")}` });
const numberOf = ({ id }: View) => Number(id.slice(-12));
const picture = (root: Box) => panesOf(root).map((pane) => pane.tabs.map(numberOf));
const holding = (...numbers: number[]) => numbers.reduce((root, n) => place(root, chat(n), "first"), EMPTY);
const without = (root: Box, n: number) => closeTabs(root, (tab) => numberOf(tab) === n);

test("previews take each other's place, and are not saved", () => {
  const browsed = [2, 3, 4].reduce((root, n) => show(root, chat(n), "first", true), holding(1));
  expect(picture(browsed)).toEqual([[1, 4]]);
  expect(alike(browsed, holding(1), true)).toBe(true);
  expect(picture(show(browsed, chat(1), "first", true))).toEqual([[1, 4]]);
});

test("a preset spreads hidden tabs over new panes, and gathers them again", () => {
  const four = grid(holding(1, 2, 3), 2, 2);
  expect(picture(four)).toEqual([[3], [1], [2], []]);
  expect(neighbour(four, "first", "down")?.tabs).toEqual([chat(2)]);
  expect(neighbour(four, "first", "left")).toBeUndefined();
  expect(picture(grid(four, 1, 1))).toEqual([[3, 1, 2]]);
});

test("a pane grows at its neighbour's cost, which keeps a usable share", () => {
  const two = split(holding(1), "first", "right", "second");
  const widths = (root: Box) => measure(root).panes.map(({ area }) => Math.round(area.width * 100));
  expect(widths(grow(two, "second", false, 0.1))).toEqual([40, 60]);
  expect(widths(grow(two, "first", false, 5))).toEqual([88, 12]);
  expect(grow(two, "first", true, 0.1)).toBe(two);
});

test("a merge keeps both sides' panes and closings, and this side's tab in front", () => {
  const base = holding(1, 2, 3);
  const mine = show(place(without(base, 1), chat(4), "first"), chat(2), "first", true);
  const theirs = place(split(without(base, 3), "first", "down", "below"), chat(5), "below");
  const merged = merge(base, mine, theirs);
  expect(picture(merged)).toEqual([[2, 4], [5]]);
  expect(merged.stacked).toBe(true);
  expect(frontOf(panesOf(merged)[0] as Box)).toMatchObject(chat(2));
});

test("any changes on two sides merge into a sound layout that has lost and revived no tab", () => {
  let seed = 6;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  let made = 0;
  const changed = (start: Box) => {
    let root = start;
    for (let steps = random(8); steps > 0; steps--) {
      const { id } = panesOf(root)[random(panesOf(root).length)] as Box;
      const tab = tabsOf(root)[random(tabsOf(root).length || 1)] ?? chat(++made);
      const changes = [
        () => show(root, chat(++made), id, random(3) === 0),
        () => place(root, chat(++made), id),
        () => place(root, tab, id),
        () => without(root, numberOf(tab)),
        () => split(root, id, random(2) ? "left" : "down", `pane ${++made}`),
        () => closePane(root, id),
        () => grid(root, 1 + random(2), 1 + random(2)),
        () => grow(root, id, random(2) === 0, 0.3),
      ];
      root = changes[random(changes.length)]?.() ?? root;
    }
    return root;
  };
  const keys = (root: Box) => tabsOf(root).map(keyOf);
  const boxes = (box: Box): Box[] => [box, ...box.parts.flatMap(boxes)];
  for (let round = 0; round < 250; round++) {
    const base = lasting(changed(changed(EMPTY)));
    const [mine, theirs] = [changed(base), lasting(changed(base))];
    const merged = merge(base, mine, theirs);
    const wanted = [...new Set([...keys(mine), ...keys(theirs)])].filter(
      (key) => !keys(base).includes(key) || (keys(mine).includes(key) && keys(theirs).includes(key)),
    );
    expect(keys(merged).sort()).toEqual(wanted.sort());
    expect(new Set(boxes(merged).map(({ id }) => id)).size).toBe(boxes(merged).length);
    expect(boxes(merged).filter(({ size, parts }) => !(size > 0 && size <= 1) || parts.length === 1)).toEqual([]);
    expect(panesOf(merged).filter((pane) => pane.tabs.length > 0 && !frontOf(pane))).toEqual([]);
    expect(alike(merge(base, base, theirs), theirs)).toBe(true);
  }
});
