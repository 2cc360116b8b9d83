/** Case and accents count for nothing. */
const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

const wordsOf = (text: string) => text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);

interface Findable {
  title: string;
  /** Words that find it too, though less well than its title. */
  keywords?: string;
}

/** Lower is better, and undefined is no match. */
function distance({ title, keywords = "" }: Findable, typed: string[]) {
  const name = fold(title);
  const phrase = typed.join(" ");
  if (name === phrase) return 0;
  if (name.startsWith(phrase)) return 1;
  const words = wordsOf(name);
  if (typed.every((part) => words.some((word) => word.startsWith(part)))) return 2;
  if (typed.every((part) => name.includes(part))) return 3;
  const all = `${name} ${fold(keywords)}`;
  if (typed.every((part) => all.includes(part))) return 4;
  const initials = words.map(([first]) => first).join("");
  return initials.startsWith(phrase) ? 5 : undefined;
}

/** The entries that match, best first. Equals keep their order. */
export function rank<T extends Findable>(entries: T[], query: string): T[] {
  const typed = fold(query).split(/\s+/).filter(Boolean);
  if (typed.length === 0) return entries;
  return entries
    .flatMap((entry) => {
      const away = distance(entry, typed);
      return away === undefined ? [] : [{ entry, away }];
    })
    .sort((a, b) => a.away - b.away)
    .map(({ entry }) => entry);
}
