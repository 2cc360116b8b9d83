import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { type Node, parse } from "./blocks";
import { revealHidden } from "./Code";
import { Markdown } from "./Markdown";

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

describe("text from a model", () => {
  it.each(["<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b", "```html\n<iframe>\n```", "&lt;img&gt;"])(
    "shows %j as text",
    (text) => {
      expect(html(text)).not.toMatch(/<(script|img|iframe)/);
      expect(html(text)).toMatch(/&lt;(script|img|iframe)/);
    },
  );

  it.each(["javascript:alert(1)", "JaVa&#115;cript:alert(1)", "data:text/html,x", "/api/v1/me", "//a.test", "app:x"])(
    "makes no link to %s",
    (href) => expect(html(`[go](${href})`)).not.toContain("<a"),
  );

  it("opens a web link in a tab that knows nothing of this one", () => {
    expect(html("see https://a.test/?x=1")).toMatch(/<a href="https:\/\/a.test\/\?x=1".* rel="noopener noreferrer"/);
  });

  it.each(["https://a.test/x.png", "http://a.test/x.png", "/icon.svg"])("does not load the image %s", (src) => {
    expect(html(`![chart](${src})`)).not.toMatch(/<img|<link/);
    expect(html(`![chart](${src})`)).toContain("chart");
  });

  it("leaves file names alone", () => expect(html("README.md and main.py")).not.toContain("<a"));

  it("shows task lists, numbering and tables", () => {
    const page = html("- [x] done\n\n3. third\n\n| a |\n|--:|\n| b |");
    expect(page).toMatch(/checked=""\/>done/);
    expect(page).toContain('<ol start="3">');
    expect(page).toContain('<td style="text-align:right">b</td>');
  });

  it("reveals characters that would disguise a command", () => {
    expect(revealHidden("ls\u202e\rrm\u001b\tok\r\n文档")).toBe("ls‹U+202E›‹U+000D›rm‹U+001B›\tok\r\n文档");
  });
});

describe("streaming", () => {
  const shape = ({ token, children }: Node): unknown => [token.type, token.content, children.map(shape)];
  const sample =
    "# Title\n\nSome *text*\nunder\n---\n\n1. one\n\n2. two\n   - inner\n\n```js\na\n\nb\n```\nafter\n| a | b |\n|---|---|\n| 1 | 2 |\n\n> quote\nlazy\n\n    code\n\n    more\n\nend";

  it.each(["\n", "\r\n"])("gives what parsing at once gives, at every cut, with %j", (lineEnd) => {
    const text = sample.replaceAll("\n", lineEnd);
    let streamed = parse("");
    for (let end = 1; end <= text.length; end++) {
      streamed = parse(text.slice(0, end), streamed);
      expect(streamed.blocks.map(shape)).toEqual(parse(text.slice(0, end)).blocks.map(shape));
    }
  });

  it("reuses settled blocks, unless the text was replaced", () => {
    const before = parse(sample);
    expect(parse(`${sample} more`, before).blocks[0]).toBe(before.blocks[0]);
    expect(parse("other", before).blocks).toHaveLength(1);
  });
});
