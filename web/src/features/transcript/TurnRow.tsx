import type { TurnDetails } from "@/api/types";
import { compact, dollars, elapsed } from "@/lib/format";
import { Disclosure } from "@/ui/Disclosure";
import { Moment } from "@/ui/Time";

const ENDINGS = {
  started: "Worked for",
  completed: "Worked for",
  interrupted: "Interrupted after",
  failed: "Failed after",
};

/** Closes a turn with what it took. */
export function TurnRow({ id, turn }: { id: string; turn: TurnDetails }) {
  const { status, startedAt, endedAt, model, tokens, costUsd } = turn;
  const time = elapsed(Date.parse(endedAt) - Date.parse(startedAt));
  const brief = [
    `${ENDINGS[status]} ${time}`,
    tokens !== undefined && `${compact(tokens)} tokens`,
    costUsd !== undefined && dollars(costUsd),
  ];
  const facts = {
    Model: model,
    Started: <Moment at={startedAt} />,
    Time: time,
    Tokens: tokens?.toLocaleString("en"),
    Cost: costUsd === undefined ? undefined : `$${costUsd.toFixed(4)}`,
  };
  return (
    <div className="text-xs tabular-nums">
      <Disclosure id={id} summary={<span className="truncate">{brief.filter(Boolean).join(" · ")}</span>}>
        <dl className="flex w-fit max-w-full flex-wrap gap-x-8 gap-y-2 rounded-lg border bg-sunken px-3 py-2">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="min-w-0">
              <dt className="text-muted">{name}</dt>
              <dd className={value ? "wrap-anywhere font-medium" : "text-muted italic"}>{value ?? "Not reported"}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </div>
  );
}
