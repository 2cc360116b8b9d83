import { Link } from "@tanstack/react-router";
import type { Allowance } from "@/api/types";
import { percentage } from "@/lib/format";
import { Ring } from "@/ui/Ring";
import { Upcoming } from "@/ui/Time";
import { keyOf, PROVIDERS, ringLabel, useAllowances, useKeptFresh } from "./readings";

const MAX_ROWS = 3;

const byUse = <T extends { usedPercent?: number }>(a: T, b: T) => (b.usedPercent ?? -1) - (a.usedPercent ?? -1);

function Row({ allowance, ring, name }: { allowance: Allowance; ring: Allowance["rings"][number]; name: string }) {
  useKeptFresh(allowance);
  return (
    <Link
      to="/spend"
      title={[`${allowance.agentName} on ${allowance.hostName}`, ...allowance.rings.map(ringLabel)].join("\n")}
      className="flex h-6.5 items-center gap-2.5 rounded-lg px-2 text-muted text-xs hover:bg-hover pointer-coarse:h-10"
    >
      <Ring percent={ring.usedPercent} label={ringLabel(ring)} faded={ring.stale} className="size-4" />
      <span className="truncate">{name}</span>
      <span className="ml-auto shrink-0 tabular-nums">
        {ring.usedPercent !== undefined && `${percentage(ring.usedPercent)} · `}
        {ring.stale && "stale"}
        {!ring.stale &&
          (ring.resetsAt ? (
            <>
              resets <Upcoming at={ring.resetsAt} />
            </>
          ) : (
            ring.name
          ))}
      </span>
    </Link>
  );
}

/** The fullest window of the allowances that are nearest their end. One that never had a reading is left to Spend. */
export function AllowanceRings() {
  const rows = (useAllowances().data ?? [])
    .flatMap((allowance) =>
      allowance.rings
        .toSorted(byUse)
        .slice(0, 1)
        .map((ring) => ({ allowance, ring })),
    )
    .sort((a, b) => byUse(a.ring, b.ring))
    .slice(0, MAX_ROWS);
  const nameOf = ({ provider, agentName }: Allowance) =>
    provider && rows.filter((row) => row.allowance.provider === provider).length === 1
      ? PROVIDERS[provider]
      : agentName;
  return rows.map((row) => <Row key={keyOf(row.allowance)} name={nameOf(row.allowance)} {...row} />);
}
