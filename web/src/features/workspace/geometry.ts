import type { Box, Side } from "./layout";

/** In shares of the whole workspace. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The line between a part of a split and the part before it. */
export interface Seam {
  /** That of the part after it. */
  id: string;
  split: Box;
  index: number;
  /** The split's. */
  area: Area;
  /** How far along the split it lies. */
  share: number;
}

export const WHOLE: Area = { x: 0, y: 0, width: 1, height: 1 };

/** How far a key moves a seam. */
export const STEP = 0.05;

export const percent = (share: number) => `${share * 100}%`;

/** The least of the workspace that resizing leaves to a part. */
const LEAST = 0.12;
const NEAR = 1e-6;

const totalOf = (parts: Box[]) => parts.reduce((sum, part) => sum + part.size, 0);

export function measure(root: Box) {
  const panes: { pane: Box; area: Area }[] = [];
  const seams: Seam[] = [];
  const visit = (box: Box, area: Area) => {
    if (box.parts.length === 0) panes.push({ pane: box, area });
    let share = 0;
    for (const [index, part] of box.parts.entries()) {
      const size = part.size / totalOf(box.parts);
      if (index > 0) seams.push({ id: part.id, split: box, index, area, share });
      visit(
        part,
        box.stacked
          ? { ...area, y: area.y + share * area.height, height: size * area.height }
          : { ...area, x: area.x + share * area.width, width: size * area.width },
      );
      share += size;
    }
  };
  visit(root, WHOLE);
  return { panes, seams };
}

/** Moves a seam towards a share of its split, as far as the parts on either side can give. */
export function moveSeam(root: Box, seamId: string, to: number): Box {
  const seam = measure(root).seams.find(({ id }) => id === seamId);
  if (!seam) return root;
  const { split, index, area, share } = seam;
  const sizes = split.parts.map((part) => part.size / totalOf(split.parts));
  const [before = 0, after = 0] = sizes.slice(index - 1);
  const least = Math.min(LEAST / (split.stacked ? area.height : area.width), before, after);
  const by = Math.max(least - before, Math.min(after - least, to - share));
  sizes.splice(index - 1, 2, before + by, after - by);
  const visit = (box: Box): Box => ({
    ...box,
    parts: box.parts.map((part, at) => (box === split ? { ...part, size: sizes[at] ?? part.size } : visit(part))),
  });
  return visit(root);
}

/** Makes a pane taller or wider, by moving the nearest seam beside it. */
export function grow(root: Box, paneId: string, stacked: boolean, by: number): Box {
  const holds = (box?: Box): boolean => !!box && (box.id === paneId || box.parts.some(holds));
  const seams = measure(root).seams.filter(({ split }) => split.stacked === stacked && holds(split));
  const depth = ({ area }: Seam) => area.width * area.height;
  const seam = seams
    .filter(({ split, index }) => holds(split.parts[index - 1]) || holds(split.parts[index]))
    .toSorted((one, other) => depth(one) - depth(other) || other.index - one.index)[0];
  if (!seam) return root;
  return moveSeam(root, seam.id, seam.share + (holds(seam.split.parts[seam.index]) ? -by : by));
}

/** The pane that shares the most of this one's edge. */
export function neighbour(root: Box, paneId: string, side: Side): Box | undefined {
  const { panes } = measure(root);
  const from = panes.find(({ pane }) => pane.id === paneId)?.area ?? WHOLE;
  const gap = ({ x, y, width, height }: Area) =>
    ({
      left: x + width - from.x,
      right: x - from.x - from.width,
      up: y + height - from.y,
      down: y - from.y - from.height,
    })[side];
  const shared = ({ x, y, width, height }: Area) =>
    side === "left" || side === "right"
      ? Math.min(y + height, from.y + from.height) - Math.max(y, from.y)
      : Math.min(x + width, from.x + from.width) - Math.max(x, from.x);
  return panes
    .filter(({ area }) => Math.abs(gap(area)) < NEAR && shared(area) > NEAR)
    .toSorted((one, other) => shared(other.area) - shared(one.area))[0]?.pane;
}
