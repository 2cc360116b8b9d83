import type { Attachment } from "@/api/types";
import { type Edit, editsOf, wordsOf } from "./edits";

export interface Content {
  text: string;
  attachments: Attachment[];
}

export const EMPTY: Content = { text: "", attachments: [] };

export const isSame = (a: Content, b: Content) =>
  a.text === b.text &&
  a.attachments.length === b.attachments.length &&
  a.attachments.every(({ id }, index) => id === b.attachments[index]?.id);

const continues = (long: string[], short: string[]) => short.every((word, index) => word === long[index]);

function together(first: string[], second: string[]) {
  if (continues(first, second)) return first.join("");
  if (continues(second, first)) return second.join("");
  return `${first.join("").trimEnd()}\n\n${second.join("").trimStart()}`;
}

/** One side's additions to a stretch whose own words are gone, and so no longer part them. */
function additions(edits: Edit[]) {
  const parts = edits.map(({ added }) => added).filter((added) => added.length > 0);
  return parts.flatMap((added, index) => {
    const last = parts[index - 1]?.at(-1);
    if (last === " " && added[0] === " ") return added.slice(1);
    return last?.trim() && added[0]?.trim() ? [" ", ...added] : added;
  });
}

function mergeText(base: string, mine: string, theirs: string, afresh: boolean) {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base && !afresh) return theirs;
  const words = wordsOf(base);
  const [ours, others] = [wordsOf(mine), wordsOf(theirs)];
  const whole = (added: string[]): Edit[] => [{ start: 0, end: words.length, added }];
  // What was written into the middle of a text means nothing without the rest, so it outlives the sending whole.
  const editsBeside = (gone: boolean, after: string[]) => {
    const edits = editsOf(words, after);
    const within = ({ start, end, added }: Edit) => added.join("").trim() && start < words.length && end > 0;
    return gone && edits.some(within) ? whole(after) : edits;
  };
  const my = afresh ? whole(ours) : editsBeside(!theirs, ours);
  const their = editsBeside(afresh || !mine, others);
  const waiting = [...their, ...my].sort((a, b) => b.start - a.start);
  let merged = "";
  let at = 0;
  for (let next = waiting.at(-1); next; next = waiting.at(-1)) {
    merged += words.slice(at, next.start).join("");
    const touching = new Set<Edit>();
    at = next.start;
    for (let edit = waiting.at(-1); edit && edit.start <= at; edit = waiting.at(-1)) {
      touching.add(edit);
      at = Math.max(at, edit.end);
      waiting.pop();
    }
    const of = (side: Edit[]) => additions(side.filter((edit) => touching.has(edit)));
    merged += together(of(their), of(my));
  }
  merged += words.slice(at).join("");
  // The space that joined an addition to a text that has been sent.
  return /^\s/.test(mine) || /^\s/.test(theirs) ? merged : merged.trimStart();
}

/**
 * Two devices' changes to one draft. What either added is kept, and what either removed or sent stays gone.
 *
 * @param afresh the base was sent from here, so all of `mine` is new, even where it repeats the base
 */
export function merge(base: Content, mine: Content, theirs: Content, afresh: boolean): Content {
  const among = ({ attachments }: Content, { id }: Attachment) => attachments.some((other) => other.id === id);
  return {
    text: mergeText(base.text, mine.text, theirs.text, afresh),
    attachments: [
      ...theirs.attachments.filter((file) => among(mine, file) || !among(base, file)),
      ...mine.attachments.filter((file) => !among(theirs, file) && (afresh || !among(base, file))),
    ],
  };
}
