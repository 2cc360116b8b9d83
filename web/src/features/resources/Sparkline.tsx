import clsx from "clsx";
import type { UsageSeries, UsageWindow } from "@/api/types";
import { MEASURES, type Measure } from "./words";

const HEIGHT = 100;

export interface Plot {
  series: UsageSeries;
  measure: Measure;
  window: UsageWindow;
}

export function peakOf({ series, measure }: Plot) {
  const values = series.history.flatMap((point) => point[measure] ?? []);
  return values.length > 0 ? Math.max(...values) : undefined;
}

/** Runs of steps that follow one another. The line breaks where a reading is missing. */
function runsOf(plot: Plot, xOf: (at: string) => number) {
  const top = 1.1 * Math.max(MEASURES[plot.measure].least, peakOf(plot) ?? 0);
  const runs: { first: number; last: number; points: string[] }[] = [];
  for (const point of plot.series.history) {
    const value = point[plot.measure];
    if (value === undefined) continue;
    const x = xOf(point.at);
    const y = (HEIGHT * (1 - value / top)).toFixed(1);
    const run = runs.at(-1);
    if (run?.last === x - 1) Object.assign(run, { last: x }).points.push(`${x},${y}`);
    else runs.push({ first: x, last: x, points: [`${x},${y}`, `${x},${y}`] });
  }
  return runs;
}

export function Sparkline({ className, ...plot }: Plot & { className: string }) {
  const { from, to, stepSeconds } = plot.window;
  const xOf = (at: string) => Math.round((Date.parse(at) - Date.parse(from)) / 1000 / stepSeconds);
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${xOf(to)} ${HEIGHT}`}
      preserveAspectRatio="none"
      className={clsx(
        "overflow-visible border-b",
        plot.measure === "cpuPercent" ? "text-accent" : "text-good",
        className,
      )}
    >
      {runsOf(plot, xOf).map(({ first, last, points }) => (
        <g key={first}>
          <polygon
            points={`${first},${HEIGHT} ${points.join(" ")} ${last},${HEIGHT}`}
            fill="currentColor"
            opacity={0.12}
          />
          <polyline
            points={points.join(" ")}
            fill="none"
            stroke="currentColor"
            strokeWidth={1.5}
            strokeLinecap="round"
            strokeLinejoin="round"
            vectorEffect="non-scaling-stroke"
          />
        </g>
      ))}
    </svg>
  );
}

/** The present reading, which a screen reader hears with its name. */
export function Reading({ series, measure, className }: Omit<Plot, "window"> & { className?: string }) {
  const value = series[measure];
  const { name, words } = MEASURES[measure];
  return (
    <span
      title={value === undefined ? "No reading" : name}
      className={clsx("whitespace-nowrap tabular-nums", className)}
    >
      <span className="sr-only">
        {name} {value === undefined && "has no reading "}
      </span>
      {value === undefined ? <span aria-hidden>–</span> : words(value)}
    </span>
  );
}
