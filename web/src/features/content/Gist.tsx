import { memo } from "react";
import { type Node, parse } from "./blocks";

/** More than the widest row shows. */
const START = 600;

function wordsOf({ token, children }: Node): string {
  if (children.length === 0) return token.type.endsWith("break") ? " " : token.content;
  return children.map(wordsOf).join("") + (token.block ? " " : "");
}

export const plainStart = (markdown: string) => parse(markdown.slice(0, START)).blocks.map(wordsOf).join("").trim();

/** The first words of Markdown without its marks, for a row in a list. */
export const Gist = memo(({ text }: { text: string }) => plainStart(text));
