export interface DiffLine {
  kind: "added" | "removed" | "same" | "note";
  text: string;
  /** In the new file, or for a removed line in the old one. Absent where the hunk does not say. */
  number?: number;
  /** An unchanged line's number in the old file. */
  before?: number;
}

const GAP = "⋯";

const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** Reads unified hunks that have no file headers. */
export function diffLines(diff: string): DiffLine[] {
  if (!diff) return [];
  const lines: DiffLine[] = [];
  let at: { before: number; after: number } | undefined;
  for (const line of diff.replace(/\n$/, "").split("\n")) {
    const text = line.slice(1);
    if (line.startsWith("@@")) {
      const header = HEADER.exec(line);
      at = header ? { before: Number(header[1]), after: Number(header[2]) } : undefined;
      if (lines.length > 0) lines.push({ kind: "note", text: GAP });
    } else if (line.startsWith("\\")) {
      lines.push({ kind: "note", text: text.trim() });
    } else if (line.startsWith("+")) {
      lines.push({ kind: "added", text, number: at && at.after++ });
    } else if (line.startsWith("-")) {
      lines.push({ kind: "removed", text, number: at && at.before++ });
    } else {
      lines.push({ kind: "same", text, number: at && at.after++, before: at && at.before++ });
    }
  }
  return lines;
}

/** The places in `lines` of an old line and of the new one beside it. An unchanged line is on both sides. */
export type Pair = [left: number | undefined, right: number | undefined];

export function sideBySide(lines: DiffLine[]): Pair[] {
  const pairs: Pair[] = [];
  let left: number[] = [];
  let right: number[] = [];
  const flush = () => {
    for (let at = 0; at < Math.max(left.length, right.length); at++) pairs.push([left[at], right[at]]);
    left = [];
    right = [];
  };
  for (const [index, line] of lines.entries()) {
    // A note that the last newline is missing belongs to the side of the line before it.
    const kind = line.kind === "note" && line.text !== GAP ? lines[index - 1]?.kind : line.kind;
    if (kind === "removed") left.push(index);
    else if (kind === "added") right.push(index);
    else {
      flush();
      pairs.push([index, index]);
    }
  }
  flush();
  return pairs;
}

/** The part of a line that differs from its counterpart, unless that is all of it but the indentation. */
export function difference(text: string, other: string): [start: number, end: number] | undefined {
  const [mine, theirs] = [words(text), words(other)];
  const shortest = Math.min(mine.length, theirs.length);
  let head = 0;
  while (head < shortest && mine[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < shortest && mine.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const [start, end] = [mine.slice(0, head).join(""), mine.slice(mine.length - tail).join("")];
  return (start + end).trim() ? [start.length, text.length - end.length] : undefined;
}

const words = (text: string) => text.match(/\w+|\P{M}\p{M}*|\p{M}+/gu) ?? [];
