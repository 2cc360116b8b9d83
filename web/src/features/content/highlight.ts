import { common, createLowlight } from "lowlight";
import { createElement, type ReactNode } from "react";

const lowlight = createLowlight(common);

type Syntax = ReturnType<typeof lowlight.highlight>["children"][number];

function spans(node: Syntax, key: number): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  return createElement(
    "span",
    { key, className: [node.properties.className].flat().join(" ") },
    node.children.map(spans),
  );
}

export function highlight(code: string, language: string): ReactNode {
  return lowlight.registered(language) ? lowlight.highlight(language, code).children.map(spans) : code;
}

export interface Token {
  text: string;
  className?: string;
}

/** Reads the lines together, so that a comment or a string keeps its colour over several. */
export function tokensByLine(lines: string[], language: string): Token[][] | undefined {
  if (!lowlight.registered(language)) return undefined;
  const tokens: Token[][] = [[]];
  const visit = (node: Syntax, className?: string) => {
    if (node.type === "element") {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    } else if (node.type === "text") {
      for (const [index, text] of node.value.split("\n").entries()) {
        if (index > 0) tokens.push([]);
        tokens.at(-1)?.push({ text, className });
      }
    }
  };
  for (const node of lowlight.highlight(language, lines.join("\n")).children) visit(node);
  return tokens;
}
