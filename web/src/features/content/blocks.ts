import MarkdownIt, { type Token } from "markdown-it";

// With `html` off, markup in the source is text.
const parser = new MarkdownIt({ html: false, linkify: true });
// Otherwise file names such as README.md and main.py would turn into links.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

export interface Node {
  token: Token;
  children: Node[];
}

/** A parsed text. The first `settled` blocks end at `settledAt`, and more text cannot change them. */
export interface Parsed {
  text: string;
  blocks: Node[];
  settled: number;
  settledAt: number;
}

function tree(tokens: Token[]): Node[] {
  const root: Node[] = [];
  const open = [root];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { token, children: tree(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return root;
}

function offsetOfLine(text: string, line: number): number {
  const breaks = /\r\n?|\n/g;
  for (let passed = 0; passed < line; passed++) breaks.exec(text);
  return breaks.lastIndex;
}

/** Parses only what follows the settled blocks of `earlier`, when `text` continues it, and keeps those blocks. */
export function parse(text: string, earlier?: Parsed): Parsed {
  const base = earlier && text.startsWith(earlier.text) ? earlier : { blocks: [], settled: 0, settledAt: 0 };
  const tail = text.slice(base.settledAt);
  const fresh = tree(parser.parse(tail, {}));
  // The last block can still grow, and so merge into the one before: "1" becomes the next entry of a list.
  const settling = Math.max(0, fresh.length - 2);
  const line = settling > 0 ? (fresh[settling]?.token.map?.[0] ?? 0) : 0;
  return {
    text,
    blocks: [...base.blocks.slice(0, base.settled), ...fresh],
    settled: base.settled + settling,
    settledAt: base.settledAt + offsetOfLine(tail, line),
  };
}
