import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ChatUsage, UsageSeries, UsageWindow } from "@/api/types";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/States";
import { usePrograms } from "./queries";
import { peakOf, Reading, Sparkline } from "./Sparkline";
import { keptAlive, MEASURES } from "./words";

function UsageRow({ usage, window, children }: { usage: UsageSeries; window: UsageWindow; children: ReactNode }) {
  return (
    <div className="relative grid grid-cols-2 items-center gap-x-4 gap-y-1 px-3 py-2 sm:grid-cols-[minmax(0,1.3fr)_1fr_1fr]">
      <div className="flex min-w-0 items-center gap-1.5 max-sm:col-span-2">{children}</div>
      {(["cpuPercent", "memoryBytes"] as const).map((measure) => {
        const plot = { series: usage, measure, window };
        const peak = peakOf(plot);
        const title =
          peak === undefined ? undefined : `${MEASURES[measure].name}: up to ${MEASURES[measure].words(peak)}`;
        return (
          <div key={measure} title={title} className="flex items-center gap-2">
            <Sparkline {...plot} className="h-6 min-w-0 flex-1" />
            <Reading series={usage} measure={measure} className="w-14 shrink-0 text-right text-muted" />
          </div>
        );
      })}
    </div>
  );
}

function Programs({ chatId, span }: { chatId: string; span: string }) {
  return (
    <Loaded query={usePrograms(chatId, span)} label="processes">
      {({ programs, window }) => (
        <ul aria-label="Processes" className="border-t bg-sunken">
          {programs.map(({ name, pids, usage }) => (
            <li key={name}>
              <UsageRow usage={usage} window={window}>
                <span className="truncate pl-8 font-mono">{name || "unnamed"}</span>
                <span className="shrink-[9] truncate text-muted text-xs">
                  {pids.length > 0 ? `PID ${pids.join(", ")}` : "Ended"}
                </span>
              </UsageRow>
            </li>
          ))}
          {programs.length === 0 && <li className="px-11 py-2 text-muted">Its processes could not be read.</li>}
        </ul>
      )}
    </Loaded>
  );
}

export function ChatRow({ chat, window, span }: { chat: ChatUsage; window: UsageWindow; span: string }) {
  const [open, setOpen] = useState(false);
  const title = chat.title ?? "Untitled chat";
  const state = chat.keptAliveBy.length > 0 ? keptAlive(chat.keptAliveBy) : "Idle";
  return (
    <li aria-label={title}>
      <UsageRow usage={chat.usage} window={window}>
        <IconButton
          small
          icon={ChevronRight}
          label="Processes"
          aria-expanded={open}
          className={open ? "rotate-90" : undefined}
          onClick={() => setOpen(!open)}
        />
        <div className="min-w-0">
          <Link to="/chats/$chatId" params={{ chatId: chat.id }} className="block truncate font-medium hover:underline">
            {title}
          </Link>
          <p className="text-muted text-xs">{chat.live ? state : "Not running"}</p>
        </div>
      </UsageRow>
      {open && <Programs chatId={chat.id} span={span} />}
    </li>
  );
}
