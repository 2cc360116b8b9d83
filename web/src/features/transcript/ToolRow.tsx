import clsx from "clsx";
import { FilePen, FileText, Globe, Search, SquareTerminal, Wrench } from "lucide-react";
import stripAnsi from "strip-ansi";
import type { Item, ToolCall } from "@/api/types";
import { Output, Verbatim } from "@/features/content/Code";
import { Diffs } from "@/features/content/Diff";
import { Spinner } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Badge } from "@/ui/States";
import { hasFailed } from "./summary";

const LONGEST_HINT = 300;

const ICONS = { command: SquareTerminal, edit: FilePen, read: FileText, search: Search, web: Globe, other: Wrench };

export function Outcome({ status, exitCode }: { status: Item["status"]; exitCode?: number }) {
  if (status === "running") return <Spinner className="size-3.5" />;
  if (status === "interrupted") return <Badge tone="warn">Interrupted</Badge>;
  if (exitCode) return <Badge tone="bad">Exit {exitCode}</Badge>;
  return status === "failed" && <Badge tone="bad">Failed</Badge>;
}

/** Where a program most often says what went wrong. */
function LastLine({ text }: { text: string }) {
  const line = stripAnsi(text)
    .trim()
    .split(/[\r\n]/)
    .at(-1);
  return line && <p className="truncate pb-1 pl-6 font-mono text-bad text-xs">{line.slice(0, LONGEST_HINT)}</p>;
}

export function ToolRow({ item, tool, root }: { item: Item; tool: ToolCall; root?: string }) {
  const Icon = ICONS[tool.category];
  const isCommand = tool.category === "command";
  const isEdit = tool.changes.length > 0;
  const title = item.title ?? tool.name;
  const output = isEdit && item.status === "completed" ? undefined : item.text;
  const summary = (
    <>
      <Icon />
      <span className={clsx("truncate", isCommand && "font-mono text-xs")}>
        {root && !isCommand ? title.replace(`${root}/`, "") : title}
      </span>
      <Outcome status={item.status} exitCode={tool.exitCode} />
    </>
  );
  return (
    <Disclosure
      id={item.id}
      summary={summary}
      openAtFirst={isEdit && item.status === "completed"}
      hint={hasFailed(item) && <LastLine text={item.text ?? ""} />}
    >
      <Diffs changes={tool.changes} root={root} />
      {tool.input && !isEdit && <Verbatim text={tool.input} language={isCommand ? "bash" : "json"} />}
      {output && <Output text={output} />}
      {!output && !isEdit && item.status !== "running" && <p className="text-muted text-xs">No output.</p>}
      {tool.outputCut && <p className="text-muted text-xs">The output was long, so its middle was left out.</p>}
    </Disclosure>
  );
}
