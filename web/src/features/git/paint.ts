import { MOST_HIGHLIGHTED, revealHidden } from "@/features/content/Code";
import type { Token, tokensByLine } from "@/features/content/highlight";
import { type DiffLine, difference, type Pair } from "@/features/content/hunks";

/** Lines are coloured this many at a time, and only once one of them is in sight. */
const BLOCK = 200;
/** A minified file's one line would otherwise fill thousands of screens. */
const LONGEST_LINE = 2000;

export interface Piece extends Token {
  /** It is what differs from the line's counterpart. */
  marked?: boolean;
}

/** Turns a diff's lines into what the screen shows of each. */
export function painter(
  lines: DiffLine[],
  pairs: Pair[],
  colour: (lines: string[]) => ReturnType<typeof tokensByLine>,
) {
  const counterparts = new Map<number, number>();
  for (const [left, right] of pairs) {
    if (lines[left ?? -1]?.kind === "removed" && lines[right ?? -1]?.kind === "added") {
      counterparts.set(left as number, right as number).set(right as number, left as number);
    }
  }
  const raw = (index?: number) => lines[index ?? -1]?.text ?? "";

  /** A carriage return shows only where one side has it and the other does not. */
  const shown = (index: number) => {
    const other = counterparts.get(index);
    const text = raw(index).replace(/\r$/, other === undefined || raw(other).endsWith("\r") ? "" : "␍");
    const rest = text.length - LONGEST_LINE;
    return revealHidden(
      rest > 0 ? `${text.slice(0, LONGEST_LINE)}… (${rest.toLocaleString("en")} more characters)` : text,
    );
  };

  const coloured = new Map<number, Token[]>();
  const colourAround = (index: number) => {
    const blockStart = index - (index % BLOCK);
    const inHunk = (at: number) => at >= blockStart && at < blockStart + BLOCK && lines[at]?.number !== undefined;
    let at = index;
    while (inHunk(at - 1)) at--;
    const otherSide = lines[index]?.kind === "removed" ? "added" : "removed";
    const side: number[] = [];
    for (; inHunk(at); at++) if (lines[at]?.kind !== otherSide) side.push(at);
    const texts = side.map(shown);
    const tokens = texts.join("").length <= MOST_HIGHLIGHTED ? colour(texts) : undefined;
    for (const [place, line] of side.entries()) coloured.set(line, tokens?.[place] ?? [{ text: texts[place] ?? "" }]);
  };

  return (index: number): Piece[] => {
    if (!coloured.has(index)) colourAround(index);
    const tokens = coloured.get(index) ?? [{ text: raw(index) }];
    const other = counterparts.get(index);
    const range = other === undefined ? undefined : difference(shown(index), shown(other));
    if (!range) return tokens;
    let offset = 0;
    return tokens.flatMap(({ text, className }) => {
      const [start, end] = range.map((bound) => Math.max(0, bound - offset));
      offset += text.length;
      return [
        { className, text: text.slice(0, start) },
        { className, text: text.slice(start, end), marked: true },
        { className, text: text.slice(end) },
      ].filter((piece) => piece.text);
    });
  };
}
