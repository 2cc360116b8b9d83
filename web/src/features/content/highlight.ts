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
