import { Brain, ListTodo, type LucideIcon, Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Item } from "@/api/types";
import { ActionArguments } from "@/features/actions/ActionArguments";
import { Output } from "@/features/content/Code";
import { Markdown } from "@/features/content/Markdown";
import { Disclosure } from "@/ui/Disclosure";
import { Badge } from "@/ui/States";
import { proseSoFar, readAnswer } from "./answer";

function Part({ icon: Icon, label, children }: { icon: LucideIcon; label: string; children: ReactNode }) {
  return (
    <li className="flex gap-2">
      <Icon role="img" aria-label={label} className="mt-0.5 text-muted" />
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1">{children}</div>
    </li>
  );
}

/** "custom.post_webhook" becomes "post webhook". */
const inWords = (capability: string) => capability.replace(/^.*\./, "").replaceAll("_", " ");

/** A reply in a run's chat, with its verdict or its actions in words. */
export function RunAnswer({ item }: { item: Item }) {
  const text = item.text ?? "";
  if (item.status === "running") return <Markdown text={proseSoFar(text)} streaming />;
  const answer = readAnswer(text);
  if (!answer) return <Markdown text={text} />;
  const { prose, verdict, actions, tasks, memories } = answer;
  return (
    <div className="flex flex-col gap-2">
      {prose && <Markdown text={prose} />}
      {verdict && (
        <>
          <p className="flex">
            <Badge tone={verdict.alert ? "warn" : "quiet"}>Verdict: {verdict.alert ? "alert" : "no alert"}</Badge>
          </p>
          <Markdown text={verdict.summary} />
        </>
      )}
      <ul className="flex flex-col gap-2 empty:hidden">
        {[...actions.entries()].map(([place, { capability, values }]) => (
          <Part key={place} icon={Send} label="Action">
            Asked for: {inWords(capability) || "an action"}
            <ActionArguments values={values} />
          </Part>
        ))}
        {[...tasks.entries()].map(([place, title]) => (
          <Part key={place} icon={ListTodo} label="Task">
            {title}
          </Part>
        ))}
        {[...memories.entries()].map(([place, fact]) => (
          <Part key={place} icon={Brain} label="To remember">
            {fact}
          </Part>
        ))}
      </ul>
      <Disclosure id={`written:${item.id}`} summary={<span className="text-xs">As the agent wrote it</span>}>
        <Output text={text} />
      </Disclosure>
    </div>
  );
}
