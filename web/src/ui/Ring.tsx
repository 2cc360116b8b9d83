import clsx from "clsx";

const NEARLY_FULL = 85;

interface Props {
  /** Without it the ring is dotted, so that a missing reading never looks like an empty one. */
  percent?: number;
  label: string;
  faded?: boolean;
  className: string;
}

export function Ring({ percent, label, faded, className }: Props) {
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox="0 0 16 16"
      fill="none"
      strokeWidth={2.5}
      className={clsx("shrink-0 -rotate-90", className)}
    >
      <circle
        cx={8}
        cy={8}
        r={6.5}
        pathLength={16}
        strokeDasharray={percent === undefined ? 1 : undefined}
        className="stroke-line-strong"
      />
      {percent !== undefined && (
        <circle
          cx={8}
          cy={8}
          r={6.5}
          pathLength={100}
          strokeDasharray={`${percent} 100`}
          className={faded ? "stroke-muted" : percent >= NEARLY_FULL ? "stroke-chart-warn" : "stroke-accent"}
        />
      )}
    </svg>
  );
}
