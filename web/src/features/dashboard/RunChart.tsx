import clsx from "clsx";
import { useState } from "react";
import type { RunDay } from "@/api/types";
import { RUN_STATUSES } from "@/features/runs/words";
import { compact, counted, shortDate } from "@/lib/format";

/** From the foot of a bar to its top. */
const COLOURS = {
  error: "text-bad-solid",
  alert: "text-chart-warn",
  ok: "text-chart-good",
  interrupted: "text-muted",
  skipped: "text-line-strong",
};

type Ending = keyof typeof COLOURS;

const ENDINGS = Object.keys(COLOURS) as Ending[];
const [SLOT, BAR, HEIGHT] = [10, 7, 100];
/** One failure among thousands of runs must still show. */
const THINNEST = 2;

const dateOf = ({ day }: RunDay) => shortDate(day);
const sum = (counts: number[]) => counts.reduce((a, b) => a + b, 0);

function inWords(day: RunDay) {
  const parts = ENDINGS.filter((ending) => day[ending] > 0).map(
    (ending) => `${day[ending]} ${RUN_STATUSES[ending].label.toLowerCase()}`,
  );
  return `${dateOf(day)}: ${parts.join(", ") || "no runs"}`;
}

export function RunChart({ days }: { days: RunDay[] }) {
  // Skipped runs often outnumber all others a hundred times.
  const [hidden, setHidden] = useState<Ending[]>(["skipped"]);
  const shown = ENDINGS.filter((ending) => !hidden.includes(ending));
  const most = Math.max(...days.map((day) => sum(shown.map((ending) => day[ending]))));
  const heightsOf = (day: RunDay) =>
    shown.map((ending) => day[ending] && Math.max(THINNEST, (day[ending] / most) * HEIGHT));
  const top = Math.max(HEIGHT, ...days.map((day) => sum(heightsOf(day))));
  return (
    <figure className="card relative flex flex-col gap-1.5 p-4 pb-2.5 text-muted text-xs">
      <figcaption>{most > 0 ? `Up to ${counted(most, "run")} a day` : "No runs to show"}</figcaption>
      <svg
        role="img"
        aria-label="Runs per day"
        viewBox={`0 0 ${days.length * SLOT} ${top}`}
        preserveAspectRatio="none"
        className="h-28 w-full border-y border-b-line-strong [border-top-style:dashed]"
      >
        {days.map((day, place) => {
          const heights = heightsOf(day);
          const x = place * SLOT + (SLOT - BAR) / 2;
          return (
            <g key={day.day} className="group">
              <title>{inWords(day)}</title>
              <rect x={x} width={BAR} height={top} className="fill-transparent group-hover:fill-hover" />
              {shown.map((ending, layer) => (
                <rect
                  key={ending}
                  x={x}
                  y={top - sum(heights.slice(0, layer + 1))}
                  width={BAR}
                  height={heights[layer]}
                  className={clsx("fill-current", COLOURS[ending])}
                />
              ))}
            </g>
          );
        })}
      </svg>
      <ul aria-label="Runs by day" className="sr-only">
        {days.map((day) => (
          <li key={day.day}>{inWords(day)}</li>
        ))}
      </ul>
      <p aria-hidden className="flex justify-between">
        <span>{days[0] && dateOf(days[0])}</span>
        Today
      </p>
      <div className="-mx-1.5 flex flex-wrap">
        {ENDINGS.map((ending) => {
          const on = shown.includes(ending);
          return (
            <button
              key={ending}
              type="button"
              aria-pressed={on}
              onClick={() => setHidden(on ? [...hidden, ending] : hidden.filter((other) => other !== ending))}
              className="flex h-6 items-center gap-1.5 rounded-md px-1.5 hover:bg-hover"
            >
              <span className={clsx("size-2 rounded-xs border border-current", COLOURS[ending], on && "bg-current")} />
              {RUN_STATUSES[ending].label}{" "}
              <span className="text-ink tabular-nums">{compact(sum(days.map((day) => day[ending])))}</span>
            </button>
          );
        })}
      </div>
    </figure>
  );
}
