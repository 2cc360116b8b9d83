import { Gauge } from "lucide-react";
import { useState } from "react";
import type { HostUsage, UsageReport, UsageWindow } from "@/api/types";
import { Page, Section } from "@/features/shell/Page";
import { counted } from "@/lib/format";
import { Segmented } from "@/ui/Field";
import { Callout, Empty, Loaded, Problem, Vacant } from "@/ui/States";
import { Time } from "@/ui/Time";
import { ChatRow } from "./ChatRows";
import { useResources, useServerName } from "./queries";
import { type Plot, peakOf, Reading, Sparkline } from "./Sparkline";
import { MEASURES, memorySize } from "./words";

const SPANS = { hour: "Hour", day: "Day", week: "Week" };

function Chart({ name, ...plot }: Plot & { name: string }) {
  const peak = peakOf(plot);
  const measure = MEASURES[plot.measure];
  return (
    <figure className="card relative flex flex-col gap-2 p-3 text-muted text-xs">
      <figcaption>
        {name} · {measure.name}
        <span className="flex flex-wrap items-baseline justify-between gap-x-2 max-sm:flex-col">
          <Reading {...plot} className="font-semibold text-ink text-lg" />
          {peak !== undefined && `Up to ${measure.words(peak)}`}
        </span>
      </figcaption>
      <Sparkline {...plot} className="mt-auto h-16 w-full" />
    </figure>
  );
}

function Host({ host, window, span }: { host: HostUsage; window: UsageWindow; span: string }) {
  const { memory } = host;
  const serverName = useServerName();
  const room =
    memory && `${memorySize(memory.availableBytes)} of ${memorySize(memory.totalBytes)} of memory is available.`;
  const parts = [
    ...(host.server.history.length > 0 ? [{ name: serverName, series: host.server }] : []),
    { name: "Runtimes", series: host.runtimes },
  ];
  return (
    <Section title={host.name} hint={room}>
      {!host.answered && <Callout tone="warn">This host did not answer, so there is no present reading.</Callout>}
      {host.underPressure && (
        <Callout tone="warn">Memory is short, so idle runtimes are retired early, oldest first.</Callout>
      )}
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        {parts.flatMap((part) =>
          (["cpuPercent", "memoryBytes"] as const).map((measure) => (
            <Chart key={part.name + measure} {...part} measure={measure} window={window} />
          )),
        )}
      </div>
      {host.chats.length === 0 ? (
        <Vacant>No chat has run here in this time.</Vacant>
      ) : (
        <ul aria-label="Chats" className="card divide-y overflow-hidden">
          {host.chats.map((chat) => (
            <ChatRow key={chat.id} chat={chat} window={window} span={span} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function Freed({ report: { freed, idleAfterSeconds: idle } }: { report: UsageReport }) {
  const after = idle % 60 === 0 ? counted(idle / 60, "minute") : counted(idle, "second");
  return (
    <section aria-label="Memory freed" className="card px-4 py-3">
      <p className="font-semibold text-base tabular-nums">
        {freed.runtimes === 0 ? "Nothing retired yet" : `${memorySize(freed.bytes)} freed so far`}
      </p>
      <p className="text-muted">
        {freed.runtimes > 0 && `${counted(freed.runtimes, "runtime")} retired. `}A chat’s processes are ended after{" "}
        {after} of idleness. Its next message resumes the same session.
      </p>
    </section>
  );
}

export function ResourcesPage() {
  const [span, setSpan] = useState("hour");
  const resources = useResources(span);
  return (
    <Page
      title="Resources"
      actions={<Segmented label="The last" options={SPANS} value={span} onValue={setSpan} />}
      wide
    >
      {resources.data && <Problem error={resources.error} retry={resources.refetch} />}
      <Loaded query={resources} label="resources">
        {(report) =>
          report.readAt ? (
            <>
              {report.stale && (
                <Callout tone="warn">
                  The last reading was <Time at={report.readAt} />. No runtime is retired until the next.
                </Callout>
              )}
              {report.hosts.map((host) => (
                <Host key={host.id} host={host} window={report.window} span={span} />
              ))}
              <Freed report={report} />
            </>
          ) : (
            <Empty icon={Gauge} title="No reading yet">
              The first is taken within ten seconds of the server's start.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
