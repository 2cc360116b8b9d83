import { Brain } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { MemoryUse, Tier } from "@/api/types";
import { Section } from "@/features/shell/Page";
import { Badge, Callout, Empty, Loaded, LoadMore, Vacant } from "@/ui/States";
import { MemoryRow } from "./MemoryRow";
import { scopeOf, useMemories, useScopes } from "./queries";

const TIERS: Record<Tier, { title: string; hint: string }> = {
  core: { title: "Core", hint: "Every run gets these. Pinned, or recalled 8 times." },
  long: { title: "Long-term", hint: "Recalled when relevant, and never forgotten. From 3 references." },
  short: { title: "Short-term", hint: "Recalled when relevant. Forgotten once stale, unless a person wrote it." },
};

interface Props extends Pick<ComponentProps<typeof MemoryRow>, "onRequest"> {
  projectId: string;
  /** Absent for every scope of the project. */
  scope?: string;
}

function TierList({ projectId, scope, onRequest, tier, note }: Props & { tier: Tier; note?: ReactNode }) {
  const query = useMemories(projectId, scope, tier);
  const names = new Map(useScopes(projectId).map(({ value, label }) => [value, label]));
  return (
    <Section {...TIERS[tier]} action={note}>
      <div>
        <Loaded query={query} label={`${TIERS[tier].title.toLowerCase()} memory`}>
          {(memories) =>
            memories.length === 0 ? (
              <Vacant>None yet.</Vacant>
            ) : (
              <ul className="card divide-y">
                {memories.map((memory) => (
                  <MemoryRow
                    key={memory.id}
                    memory={memory}
                    scopeName={names.get(scopeOf(memory))}
                    onRequest={onRequest}
                  />
                ))}
              </ul>
            )
          }
        </Loaded>
        <LoadMore query={query} />
      </div>
    </Section>
  );
}

export function Tiers({ use: { coreCap, cap, scopes }, ...props }: Props & { use: MemoryUse }) {
  const { projectId, scope } = props;
  const names = useScopes(projectId);
  const shown = scopes.filter((used) => used.projectId === projectId && (!scope || scopeOf(used) === scope));
  if (shown.length === 0) {
    return (
      <Empty icon={Brain} title="Nothing is remembered here yet">
        Monitors keep lasting facts from their runs, and recall them later. You can add your own.
      </Empty>
    );
  }
  const named = (full: typeof shown) =>
    full.map((used) => `“${names.find(({ value }) => value === scopeOf(used))?.label ?? "A monitor"}”`).join(", ");
  const fullCores = named(shown.filter(({ core }) => core >= coreCap));
  const fullScopes = named(shown.filter(({ memories }) => memories >= cap));
  const room = (
    <Badge tone={fullCores ? "warn" : "quiet"}>
      {scope ? `${shown[0]?.core} of ${coreCap}` : `Up to ${coreCap} per scope`}
    </Badge>
  );
  return (
    <>
      {fullCores && (
        <Callout tone="warn">
          Core is full for {fullCores}. Nothing more is promoted or pinned there until you demote or delete one.
        </Callout>
      )}
      {fullScopes && (
        <Callout tone="warn">
          There is no room beyond {cap} memories for {fullScopes}. Consolidate, or delete some.
        </Callout>
      )}
      <TierList {...props} tier="core" note={room} />
      <TierList {...props} tier="long" />
      <TierList {...props} tier="short" />
    </>
  );
}
