import { Link } from "@tanstack/react-router";
import { ListChecks, ScrollText, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Approval } from "@/api/types";
import { titleOf, useChats } from "@/features/chats/queries";
import { useProject } from "@/features/projects/queries";
import { Page } from "@/features/shell/Page";
import { Empty, Loaded, LoadMore } from "@/ui/States";
import { Time } from "@/ui/Time";
import { ApprovalCard } from "./ApprovalCard";
import { AuditRow, RuleRow } from "./History";
import { useAudit, usePendingApprovals, useRules } from "./queries";

const TABS = [
  { to: "/approvals", label: "Pending" },
  { to: "/approvals/rules", label: "Rules" },
  { to: "/approvals/audit", label: "Audit log" },
] as const;

function Tabs({ children }: { children: ReactNode }) {
  return (
    <Page title="Approvals">
      <nav aria-label="Approvals" className="-mb-3 flex gap-5 border-b">
        {TABS.map(({ to, label }) => (
          <Link
            key={to}
            to={to}
            activeOptions={{ exact: true }}
            className="-mb-px border-transparent border-b-2 pb-2 font-medium text-muted hover:text-ink aria-[current=page]:border-accent aria-[current=page]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <div>{children}</div>
    </Page>
  );
}

function Pending({ approval }: { approval: Approval }) {
  const project = useProject(approval.projectId);
  const chat = useChats(false).data?.find(({ id }) => id === approval.chatId);
  const origin = (
    <p className="flex min-w-0 gap-1 text-muted text-xs">
      <span className="max-w-32 truncate">{project?.name}</span>·
      <Link to="/chats/$chatId" params={{ chatId: approval.chatId }} className="link max-w-48 truncate">
        {chat ? titleOf(chat) : "Open the chat"}
      </Link>
      · <Time at={approval.createdAt} className="shrink-0" />
    </p>
  );
  return <ApprovalCard approval={approval} root={project?.folder} origin={origin} />;
}

export function PendingPage() {
  return (
    <Tabs>
      <Loaded query={usePendingApprovals()} label="approvals">
        {(approvals) =>
          approvals.length === 0 ? (
            <Empty icon={ShieldCheck} title="Nothing is waiting for you">
              When an agent wants to run a command, edit a file or ask you something, it shows here and in its chat.
            </Empty>
          ) : (
            // Oldest first, so that a new request never slides under a click meant for another.
            approvals.toReversed().map((approval) => <Pending key={approval.id} approval={approval} />)
          )
        }
      </Loaded>
    </Tabs>
  );
}

export function RulesPage() {
  const query = useRules();
  return (
    <Tabs>
      <Loaded query={query} label="rules">
        {(rules) =>
          rules.length === 0 ? (
            <Empty icon={ListChecks} title="No rules">
              “Always allow” makes a rule for that exact request in its project. You can revoke it here.
            </Empty>
          ) : (
            <ul aria-label="Rules" className="card divide-y">
              {rules.map((rule) => (
                <RuleRow key={rule.id} rule={rule} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Tabs>
  );
}

export function AuditPage() {
  const query = useAudit();
  return (
    <Tabs>
      <Loaded query={query} label="the audit log">
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon={ScrollText} title="No decisions yet">
              Every decision is recorded here, with who made it and exactly what they saw.
            </Empty>
          ) : (
            <ul aria-label="Audit log" className="card divide-y">
              {entries.map((entry) => (
                <AuditRow key={entry.id} entry={entry} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Tabs>
  );
}
