import { useState } from "react";
import type { CapUnit, SpendReport, SpendShare } from "@/api/types";
import { shortDate } from "@/lib/format";
import { Button } from "@/ui/Button";
import { Vacant } from "@/ui/States";
import { amountOf, inWords } from "./amounts";

const SHOWN_SHARES = 6;

export function DayChart({ days, unit }: { days: SpendReport["days"]; unit: CapUnit }) {
  const amounts = days.flatMap((day) => amountOf(day, unit) ?? []);
  const most = Math.max(0, ...amounts);
  const total = amounts.length > 0 ? amounts.reduce((a, b) => a + b) : undefined;
  return (
    <figure className="card flex flex-col gap-1.5 p-4 pb-2.5 text-muted text-xs">
      <figcaption className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="font-semibold text-ink text-lg tabular-nums first-letter:uppercase">
          {inWords(total, unit)}
        </span>
        {most > 0 && `Up to ${inWords(most, unit)} a day`}
      </figcaption>
      <div className="flex h-32 gap-px border-y border-b-line-strong [border-top-style:dashed] sm:gap-0.5">
        {days.map((day) => {
          const amount = amountOf(day, unit);
          const words = `${shortDate(day.day)}: ${inWords(amount, unit)}`;
          return (
            <div
              key={day.day}
              role="img"
              aria-label={words}
              title={words}
              className="flex flex-1 items-end hover:bg-hover"
            >
              {!!amount && (
                <div
                  className="min-h-0.5 w-full rounded-t-xs bg-accent-solid"
                  style={{ height: `${(amount / most) * 100}%` }}
                />
              )}
            </div>
          );
        })}
      </div>
      <p aria-hidden className="flex justify-between">
        <span>{days[0] && shortDate(days[0].day)}</span>
        Today
      </p>
    </figure>
  );
}

export function ShareChart({ shares, unit }: { shares: SpendShare[]; unit: CapUnit }) {
  const [all, setAll] = useState(false);
  if (shares.length === 0) return <Vacant>Nothing in this time.</Vacant>;
  const ranked = shares.toSorted((a, b) => (amountOf(b, unit) ?? -1) - (amountOf(a, unit) ?? -1));
  const most = Math.max(...ranked.map((share) => amountOf(share, unit) ?? 0)) || 1;
  return (
    <ul className="card flex flex-col gap-3 p-4">
      {ranked.slice(0, all ? undefined : SHOWN_SHARES).map((share) => (
        <li key={share.id} className="flex flex-col gap-1">
          <p className="flex justify-between gap-3">
            <span className="truncate">{share.name}</span>
            <span className="shrink-0 text-muted tabular-nums">{inWords(amountOf(share, unit), unit)}</span>
          </p>
          <div
            className="h-1.5 rounded-full bg-accent-solid"
            style={{ width: `${((amountOf(share, unit) ?? 0) / most) * 100}%` }}
          />
        </li>
      ))}
      {!all && ranked.length > SHOWN_SHARES && (
        <li>
          <Button small look="ghost" className="w-full" onClick={() => setAll(true)}>
            Show {ranked.length - SHOWN_SHARES} more
          </Button>
        </li>
      )}
    </ul>
  );
}
