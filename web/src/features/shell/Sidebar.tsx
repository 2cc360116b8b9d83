import { Link } from "@tanstack/react-router";
import { Activity, Archive, type LucideIcon, Settings, ShieldCheck, SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/features/account/me";
import { usePendingApprovals } from "@/features/approvals/queries";
import { ChatTree } from "@/features/chats/ChatTree";

interface EntryProps {
  to: "/new" | "/approvals" | "/archived" | "/health" | "/settings";
  icon: LucideIcon;
  children: ReactNode;
}

function Entry({ to, icon: Icon, children }: EntryProps) {
  return (
    <Link
      to={to}
      className="flex h-8 items-center gap-2.5 rounded-lg px-2 font-medium hover:bg-hover aria-[current=page]:bg-selected pointer-coarse:h-10"
    >
      <Icon className="text-muted" />
      {children}
    </Link>
  );
}

export function Sidebar() {
  const me = useMe();
  const pending = usePendingApprovals().data?.length ?? 0;
  return (
    <nav aria-label="Main" className="flex h-full flex-col">
      <div className="flex h-12 shrink-0 items-center gap-2 px-3.5 font-semibold text-base tracking-tight">
        <img src="/icon.svg" alt="" className="size-5" />
        Wardroom
      </div>
      <div className="flex flex-col gap-px px-2">
        <Entry to="/new" icon={SquarePen}>
          New chat
        </Entry>
        <Entry to="/approvals" icon={ShieldCheck}>
          Approvals
          {pending > 0 && (
            <span className="ml-auto min-w-5 rounded-full bg-accent-solid px-1.5 text-center text-on-solid text-xs tabular-nums">
              {pending}
              <span className="sr-only"> pending</span>
            </span>
          )}
        </Entry>
      </div>
      <div className="relative mt-2 min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <ChatTree />
      </div>
      <div className="flex flex-col gap-px border-t p-2">
        <Entry to="/archived" icon={Archive}>
          Archived
        </Entry>
        {me.role === "owner" && (
          <Entry to="/health" icon={Activity}>
            Health
          </Entry>
        )}
        <Entry to="/settings" icon={Settings}>
          Settings
        </Entry>
      </div>
    </nav>
  );
}
