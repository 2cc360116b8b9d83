import { memo, type ReactNode, useEffect } from "react";
import stripAnsi from "strip-ansi";
import { baseName } from "@/lib/format";
import { createStore, useStore } from "@/lib/store";
import { CopyButton } from "@/ui/CopyButton";

/** Longer code stays plain, so that one block cannot stall the page. */
export const MOST_HIGHLIGHTED = 20_000;

const highlighter = createStore<typeof import("./highlight") | undefined>(undefined);

/** Control and direction characters could make a command or an edit read as something that it is not. */
const HIDDEN = /(?![\t\n]|\r(?:\n|$))[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060]/gu;

export const revealHidden = (text: string) =>
  text.replace(HIDDEN, (char) => `‹U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`);

export const languageOf = (path: string) => /\.(\w+)$/.exec(path)?.[1] ?? baseName(path);

/** Missing until the grammars have loaded, and for good if they cannot. */
export function useHighlighter(language?: string) {
  const loaded = useStore(highlighter);
  useEffect(() => {
    if (language && !loaded) import("./highlight").then(highlighter.set, () => undefined);
  }, [language, loaded]);
  return loaded;
}

export const Highlighted = memo(({ code, language }: { code: string; language?: string }): ReactNode => {
  const loaded = useHighlighter(language);
  const text = revealHidden(code);
  return loaded && language && text.length <= MOST_HIGHLIGHTED ? loaded.highlight(text, language) : text;
});

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  return (
    <div className="overflow-hidden rounded-lg border bg-sunken">
      <div className="flex items-center justify-between border-b py-0.5 pr-1 pl-3 text-muted text-xs">
        <span className="truncate">{language || "text"}</span>
        <CopyButton text={code} label="Copy code" />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari gives a scroller no focus itself */}
      <pre tabIndex={0} className="wrap-normal overflow-x-auto px-3 py-2.5 text-xs leading-5 -outline-offset-2">
        <code>
          <Highlighted code={code} language={language} />
        </code>
      </pre>
    </div>
  );
}

/** A command or a tool's arguments: wrapped and whole, so that no part of it is out of sight. */
export function Verbatim({ text, language }: { text: string; language: "bash" | "json" }) {
  return (
    <div className="flex items-start gap-2 rounded-lg border bg-sunken py-1.5 pr-1.5 pl-3">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-0.5 text-xs leading-5">
        <Highlighted code={text} language={language} />
      </pre>
      <CopyButton text={text} label={language === "bash" ? "Copy command" : "Copy"} />
    </div>
  );
}

export function Output({ text }: { text: string }) {
  const plain = stripAnsi(text).trimEnd();
  return (
    <div className="relative rounded-lg border bg-sunken">
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Safari gives a scroller no focus itself
        tabIndex={0}
        className="wrap-anywhere max-h-72 overflow-y-auto whitespace-pre-wrap rounded-lg py-2 pr-10 pl-3 text-muted text-xs leading-5"
      >
        {plain}
      </pre>
      <CopyButton text={plain} label="Copy output" className="absolute top-1.5 right-1.5" />
    </div>
  );
}
