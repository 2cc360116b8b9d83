import { Bot, Braces, Brain, ClipboardList, ListChecks, type LucideIcon, ScrollText } from "lucide-react";
import { memo, type ReactNode, use } from "react";
import type { Item } from "@/api/types";
import { ApprovalCard } from "@/features/approvals/ApprovalCard";
import { Output } from "@/features/content/Code";
import { Markdown } from "@/features/content/Markdown";
import { RunAnswer } from "@/features/runs/RunAnswer";
import { useSelected } from "@/lib/store";
import { CopyButton } from "@/ui/CopyButton";
import { Disclosure } from "@/ui/Disclosure";
import type { Feed } from "./feed";
import { NoticeRow } from "./NoticeRow";
import { OriginContext } from "./origin";
import { Todos } from "./Todos";
import { Outcome, ToolRow } from "./ToolRow";
import { UserRow } from "./UserRow";

interface Props {
  feed: Feed;
  id: string;
  root?: string;
}

/** The author of what a service asks of an agent. */
const BRIEFER = "Wardroom";

const Text = ({ item }: { item: Item }) => <Markdown text={item.text ?? ""} streaming={item.status === "running"} />;

function Folded(props: { item: Item; icon: LucideIcon; label: string; openAtFirst?: boolean; children: ReactNode }) {
  const { item, icon: Icon, label, ...rest } = props;
  const summary = (
    <>
      <Icon />
      <span className="truncate">{label}</span>
      <Outcome status={item.status} />
    </>
  );
  return <Disclosure id={item.id} summary={summary} {...rest} />;
}

const Aside = ({ children }: { children: ReactNode }) => <div className="ml-2 border-l pl-4">{children}</div>;

function SubagentWork({ feed, item, root }: Omit<Props, "id"> & { item: Item }) {
  const ids = useSelected(feed.state, ({ transcript }) => transcript?.layout.children.get(item.id));
  // A subagent's result is often just its last reply.
  const lastWords = useSelected(feed.state, ({ transcript }) => transcript?.items.get(ids?.at(-1) ?? "")?.text);
  return (
    <Aside>
      {ids?.map((child) => (
        <Row key={child} feed={feed} id={child} root={root} />
      ))}
      {item.text !== lastWords && <Text item={item} />}
    </Aside>
  );
}

function Reply({ item }: { item: Item }) {
  return (
    <article aria-label="Reply" className="group relative py-2">
      {use(OriginContext)?.kind === "run" ? <RunAnswer item={item} /> : <Text item={item} />}
      {item.status !== "running" && (
        <>
          <Outcome status={item.status} />
          <CopyButton
            text={item.text ?? ""}
            label="Copy reply"
            className="absolute -right-1 -bottom-3 z-1 border bg-raised opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
          />
        </>
      )}
    </article>
  );
}

/** Whether the row above shows the very plan that this approval is about. */
function followsPlan(feed: Feed, id: string, plan: string): boolean {
  const { transcript } = feed.state.get();
  const above = transcript?.items.get(transcript.layout.rows[transcript.layout.rows.indexOf(id) - 1] ?? "");
  return above?.kind === "plan" && above.text === plan;
}

/** Reads its own item from the feed, so that a delta renders this row and no other. */
export const Row = memo(function Row({ feed, id, root }: Props): ReactNode {
  const item = useSelected(feed.state, ({ transcript }) => transcript?.items.get(id));
  if (!item) return null;
  const { tool, todos, approval } = item.detail ?? {};
  if (item.kind === "tool" && tool) return <ToolRow item={item} tool={tool} root={root} />;
  if (item.kind === "approval" && approval) {
    const { plan, ...rest } = approval.arguments;
    const shown = plan && followsPlan(feed, id, plan) ? rest : approval.arguments;
    return (
      <ApprovalCard approval={{ ...approval, id, title: item.title ?? "Approval", arguments: shown }} root={root} />
    );
  }
  switch (item.kind) {
    case "user":
      if (use(OriginContext) && item.detail?.message?.author === BRIEFER) {
        return (
          <Folded item={item} icon={ScrollText} label="Briefing from Wardroom">
            <Output text={item.text ?? ""} />
          </Folded>
        );
      }
      return <UserRow feed={feed} item={item} />;
    case "assistant":
      return <Reply item={item} />;
    case "notice":
      return (
        <div className="py-1.5">
          <NoticeRow item={item} />
        </div>
      );
    case "reasoning":
      return (
        <Folded item={item} icon={Brain} label={item.status === "running" ? "Thinking" : "Reasoning"}>
          <div className="text-muted">
            <Aside>{item.text ? <Text item={item} /> : "The model did not share its reasoning."}</Aside>
          </div>
        </Folded>
      );
    case "plan":
      return (
        <Folded item={item} icon={ClipboardList} label={item.title ?? "Plan"} openAtFirst>
          <div className="card p-4">
            <Text item={item} />
          </div>
        </Folded>
      );
    case "todos": {
      const done = todos?.filter((todo) => todo.status === "completed").length ?? 0;
      return (
        <Folded item={item} icon={ListChecks} label={`To-dos: ${done} of ${todos?.length ?? 0} done`} openAtFirst>
          <Todos todos={todos ?? []} />
        </Folded>
      );
    }
    case "subagent":
      return (
        <Folded item={item} icon={Bot} label={item.title ?? "Subagent"} openAtFirst={item.status === "running"}>
          <SubagentWork feed={feed} item={item} root={root} />
        </Folded>
      );
    default:
      // Also a kind that is newer than this page.
      return (
        <Folded item={item} icon={Braces} label={["Unrecognised output", item.title].filter(Boolean).join(" · ")}>
          <Output text={item.text ?? ""} />
        </Folded>
      );
  }
});
