import type { DiffLine } from "@/features/content/hunks";

export interface LineComment {
  id: string;
  /** From the repository's root. */
  path: string;
  /** As they were when it was written. It hangs under the last. */
  lines: DiffLine[];
  /** The {@link surroundings} of the last. */
  around: (string | null)[];
  text: string;
}

const MOST_QUOTED_LINES = 40;
const LONGEST_QUOTED_LINE = 400;
const SIGNS = { added: "+", removed: "-", same: " ", note: "" };

/** What a comment keeps of the lines that it is about: of very many, both ends. */
export function quotation(lines: DiffLine[]): DiffLine[] {
  const half = MOST_QUOTED_LINES / 2;
  const gap: DiffLine = { kind: "note", text: "…" };
  const kept = lines.length > MOST_QUOTED_LINES ? [...lines.slice(0, half), gap, ...lines.slice(-half)] : lines;
  return kept.map((line) => ({ ...line, text: line.text.slice(0, LONGEST_QUOTED_LINE) }));
}

/** The two lines before and the two after, on its side of the diff. Null where the hunk does not reach. */
export function surroundings(lines: DiffLine[], index: number): (string | null)[] {
  const otherSide = lines[index]?.kind === "removed" ? "added" : "removed";
  const towards = (step: number) => {
    const found: string[] = [];
    for (let at = index + step; found.length < 2; at += step) {
      const line = lines[at];
      if (!line || line.kind === "note") break;
      if (line.kind !== otherSide) found.push(line.text.slice(0, LONGEST_QUOTED_LINE));
    }
    return [found[0] ?? null, found[1] ?? null];
  };
  return [...towards(-1), ...towards(1)];
}

/**
 * Where its line is now, since edits above move it. Nowhere, if the line itself has changed. Lines such as `}` repeat,
 * so one with another number must have the same surroundings too.
 */
export function placeOf({ lines: quoted, around }: LineComment, lines: DiffLine[]): number | undefined {
  const wanted = quoted.at(-1);
  if (!wanted) return undefined;
  const fits = (index: number) => {
    const known = surroundings(lines, index).flatMap((text, at) =>
      text === null || around[at] === null ? [] : text === around[at],
    );
    return known.length > 0 && known.every(Boolean);
  };
  let best: { index: number; distance: number } | undefined;
  for (const [index, { kind, text, number }] of lines.entries()) {
    if (number === undefined || (kind === "removed") !== (wanted.kind === "removed")) continue;
    const distance = Math.abs(number - (wanted.number ?? 0));
    if (text.slice(0, LONGEST_QUOTED_LINE) !== wanted.text || (best && distance >= best.distance)) continue;
    if (distance === 0 || fits(index)) best = { index, distance };
  }
  return best?.index;
}

/** With the numbers that its lines have now, if they have moved. */
export function renumbered(comment: LineComment, lines: DiffLine[]): LineComment | undefined {
  const [was, is] = [comment.lines.at(-1), lines[placeOf(comment, lines) ?? -1]];
  if (was?.number === undefined || is?.number === undefined || was.number === is.number) return undefined;
  const shift = is.number - was.number;
  const moves = (line: DiffLine) => (line.kind === "removed") === (was.kind === "removed");
  const moved = comment.lines.map((line) =>
    line.number && moves(line) ? { ...line, number: line.number + shift } : line,
  );
  return { ...comment, lines: moved };
}

export function whichLines(lines: DiffLine[]) {
  const present = lines.filter(({ kind }) => kind === "added" || kind === "same");
  const named = present.length > 0 ? present : lines;
  const [first, last] = [named[0]?.number, named.at(-1)?.number];
  return `${present.length > 0 ? "" : "removed "}${first === last ? `line ${first}` : `lines ${first}–${last}`}`;
}

/** The path as the agent would type it, whose folder may lie below the repository's root. */
function seenFrom(prefix: string, path: string) {
  const [from, to] = [prefix.split("/").slice(0, -1), path.split("/")];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

export const inOrder = (comments: LineComment[]) =>
  comments.toSorted((a, b) => a.path.localeCompare(b.path) || (a.lines[0]?.number ?? 0) - (b.lines[0]?.number ?? 0));

export function reviewMessage(comments: LineComment[], prefix: string) {
  const parts = inOrder(comments).map(({ path, lines, text }) => {
    const quote = lines.map((line) => `> ${SIGNS[line.kind]}${line.text.trimEnd().replaceAll("\0", "␀")}`);
    return `${seenFrom(prefix, path)}, ${whichLines(lines)}:\n${quote.join("\n")}\n\n${text.trim()}`;
  });
  return [`Please address ${parts.length === 1 ? "this comment" : "these comments"} on the changes.`, ...parts].join(
    "\n\n",
  );
}
