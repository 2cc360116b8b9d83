/** The words from `start` up to `end` were replaced. */
export interface Edit {
  start: number;
  end: number;
  added: string[];
}

/** Comparing costs the product of two lengths. Past this, all that lies between the first and last change is one edit. */
const MOST_PAIRS = 4_000_000;

/** With the spaces and marks between them, so that joining them gives the text. */
export const wordsOf = (text: string) =>
  Array.from(new Intl.Segmenter(undefined, { granularity: "word" }).segment(text), ({ segment }) => segment);

/** The places of a longest run of words that both have, in order. Spaces match anywhere, so they do not count. */
function shared(before: string[], after: string[]): [number, number][] {
  if (before.length * after.length > MOST_PAIRS) return [];
  const width = after.length + 1;
  const lengths = new Uint16Array((before.length + 1) * width);
  const from = (i: number, j: number) => lengths[i * width + j] ?? 0;
  const same = (i: number, j: number) => before[i] === after[j] && before[i]?.trim();
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      lengths[i * width + j] = same(i, j) ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; from(i, j) > 0; ) {
    if (same(i, j)) pairs.push([i++, j++]);
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return pairs;
}

/** Without the words that the two begin and end with. */
function narrowed(before: string[], { start, end, added }: Edit): Edit {
  let [head, tail] = [0, added.length];
  while (start + head < end && head < tail && before[start + head] === added[head]) head++;
  while (start + head < end && head < tail && before[end - 1] === added[tail - 1]) [end, tail] = [end - 1, tail - 1];
  return { start: start + head, end, added: added.slice(head, tail) };
}

/** With its spaces. One that stands between two replacements is the same by chance, and belongs to the new text. */
const ONE_WORD = 3;

const replaces = ({ start, end, added }: Edit) => start < end && added.length > 0;

/** What turns one text into the other, in order. */
export function editsOf(before: string[], after: string[]): Edit[] {
  const { start, end, added } = narrowed(before, { start: 0, end: before.length, added: after });
  const edits: Edit[] = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...shared(before.slice(start, end), added), [end - start, added.length] as const]) {
    const edit = narrowed(before, { start: start + i, end: start + nextI, added: added.slice(j, nextJ) });
    const last = edits.at(-1);
    if (last && replaces(last) && replaces(edit) && edit.start - last.end <= ONE_WORD) {
      last.added = [...last.added, ...before.slice(last.end, edit.start), ...edit.added];
      last.end = edit.end;
    } else if (edit.start < edit.end || edit.added.length > 0) edits.push(edit);
    [i, j] = [nextI + 1, nextJ + 1];
  }
  return edits;
}
