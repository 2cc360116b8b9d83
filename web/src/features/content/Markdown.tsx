import { ImageIcon } from "lucide-react";
import {
  type CSSProperties,
  createElement,
  memo,
  type ReactNode,
  useDeferredValue,
  useMemo,
  useRef,
  useState,
} from "react";
import { type Node, type Parsed, parse } from "./blocks";
import { CodeBlock } from "./Code";

const attribute = ({ token }: Node, name: string) => String(token.attrGet(name) ?? "");

/** A relative address would point into Wardroom itself, so only absolute ones count. */
function address(text: string, protocols: string[]): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && protocols.includes(url.protocol) ? url : undefined;
}

function SafeLink({ href, children }: { href: string; children: ReactNode }) {
  const url = address(href, ["https:", "http:", "mailto:"]);
  if (!url) return <span title={href}>{children}</span>;
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer" className="link">
      {children}
    </a>
  );
}

/** Loading an image tells its server whatever the model put in the address, so it waits for a click. */
function HeldImage({ src, alt }: { src: string; alt: string }) {
  const [allowed, setAllowed] = useState<string>();
  const url = address(src, ["https:"]);
  if (!url) return <SafeLink href={src}>{alt || "Image"}</SafeLink>;
  if (allowed === src) return <img src={url.href} alt={alt} referrerPolicy="no-referrer" className="rounded-lg" />;
  return (
    <button
      type="button"
      title={url.href}
      onClick={(event) => {
        event.preventDefault();
        setAllowed(src);
      }}
      className="inline-flex items-center gap-2 rounded-lg border border-line-strong border-dashed px-2.5 py-1 text-left text-muted text-sm hover:text-ink"
    >
      <ImageIcon />
      {`Load image from ${url.host}${alt && `: ${alt}`}`}
    </button>
  );
}

const TASK = /^\[([ xX])\] /;

function Inline({ node }: { node: Node }) {
  const [first, ...rest] = node.children;
  const task = node.token.level > 1 && first?.token.type === "text" ? TASK.exec(first.token.content) : null;
  if (!first || !task) return all(node.children);
  return (
    <>
      <input type="checkbox" disabled checked={task[1] !== " "} aria-label="Done" className="mr-2 align-middle" />
      {first.token.content.slice(task[0].length)}
      {all(rest)}
    </>
  );
}

const all = (nodes: Node[]): ReactNode => nodes.map(element);

/** Tags come from the parser's fixed set, and no attribute is passed on unchecked. */
function element(node: Node, key: number): ReactNode {
  const { token, children } = node;
  switch (token.type) {
    case "inline":
      return <Inline key={key} node={node} />;
    case "softbreak":
    case "hardbreak":
      return <br key={key} />;
    case "hr":
      return <hr key={key} />;
    case "code_inline":
      return <code key={key}>{token.content}</code>;
    case "fence":
    case "code_block":
      return (
        <CodeBlock key={key} code={token.content.replace(/\n$/, "")} language={token.info.trim().split(/\s/)[0]} />
      );
    case "image":
      return <HeldImage key={key} src={attribute(node, "src")} alt={token.content} />;
    case "link_open":
      return (
        <SafeLink key={key} href={attribute(node, "href")}>
          {all(children)}
        </SafeLink>
      );
    case "heading_open":
      // The page has its own h1.
      return createElement(token.tag === "h1" ? "h2" : token.tag, { key }, all(children));
    case "ordered_list_open":
      return createElement("ol", { key, start: attribute(node, "start") || undefined }, all(children));
    case "table_open":
      return (
        <div key={key} className="overflow-x-auto rounded-lg border">
          <table>{all(children)}</table>
        </div>
      );
    case "th_open":
    case "td_open": {
      const textAlign = attribute(node, "style").split(":")[1] as CSSProperties["textAlign"];
      return createElement(token.tag, { key, style: { textAlign } }, all(children));
    }
    default:
      return token.nesting > 0 ? createElement(token.tag, { key }, all(children)) : token.content;
  }
}

const Block = memo(({ node }: { node: Node }) => element(node, 0));

/** While text streams, only its last blocks are parsed and rendered again, and never ahead of typing. */
export function Markdown({ text, streaming = false }: { text: string; streaming?: boolean }) {
  const shown = useDeferredValue(text);
  const last = useRef<Parsed>(undefined);
  const blocks = useMemo(() => {
    // The finished text is parsed whole, since a link's definition may come long after its use.
    last.current = parse(shown, streaming ? last.current : undefined);
    return last.current.blocks;
  }, [shown, streaming]);
  return <div className="prose">{blocks.map((node, index) => createElement(Block, { key: index, node }))}</div>;
}
