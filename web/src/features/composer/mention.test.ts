import { expect, it } from "vitest";
import { mentionAt, withPath } from "./mention";

/** The bar is the caret. */
const read = (marked: string) => ({ text: marked.replace("|", ""), caret: marked.indexOf("|") });

it.each([
  ["@|", "a.ts", "@a.ts |"],
  ["see @ti|de now", "src/tide.ts", "see @src/tide.ts |now"],
  ["(@ti|)", "tide.ts", "(@tide.ts |)"],
  ["one\n@hi|", "high water.md", 'one\n@"high water.md" |'],
  ["@my|", "my notes/", '@"my notes/|"'],
  ['@"my notes/a|" too', "my notes/a b.md", '@"my notes/a b.md" |too'],
  ['@"high w| and @"x y"', "high water.md", '@"high water.md" |and @"x y"'],
  ["@node_modules/@ty|", "node_modules/@types/", "@node_modules/@types/|"],
])("%s completes to %s", (marked, path, expected) => {
  const { text, caret } = read(marked);
  const mention = mentionAt(text, caret);
  expect(mention && withPath(text, mention, path)).toEqual(read(expected));
});

it.each(["ann@example.com|", "@done |", '@"a b"|', '@"a b" and|', "|@later"])("%s is no mention", (marked) => {
  const { text, caret } = read(marked);
  expect(mentionAt(text, caret)).toBeUndefined();
});
