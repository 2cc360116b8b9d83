import { Link } from "@tanstack/react-router";
import { Gauge } from "lucide-react";
import { Fragment } from "react";
import { useResourceSummary, useServerName } from "./queries";
import { Reading, Sparkline } from "./Sparkline";

/** The sidebar's entry, with the last ten minutes. */
export function ResourceGlance() {
  const { data, error } = useResourceSummary();
  const parts = [
    ["server", useServerName()],
    ["runtimes", "Runtimes"],
  ] as const;
  return (
    <section
      aria-label="Resource use"
      className="relative rounded-lg px-2 hover:bg-hover has-aria-[current=page]:bg-selected"
    >
      <Link to="/resources" className="flex h-7.5 items-center gap-2.5 font-medium after:absolute after:inset-0">
        <Gauge className="text-muted" />
        Resources
        {error && <span className="ml-auto font-normal text-muted text-xs">No reading</span>}
      </Link>
      {!error && (
        <span className="grid h-11.5 grid-cols-[auto_1fr_2rem_1fr_3.25rem] content-start items-center gap-x-1.5 gap-y-0.5 text-muted text-xs">
          {data &&
            parts.map(([part, name]) => (
              <Fragment key={part}>
                {name}
                {(["cpuPercent", "memoryBytes"] as const).map((measure) => (
                  <Fragment key={measure}>
                    <Sparkline
                      series={data[part]}
                      measure={measure}
                      window={data.window}
                      className="h-2.5 w-full opacity-70 **:stroke-1"
                    />
                    <Reading series={data[part]} measure={measure} className="text-right" />
                  </Fragment>
                ))}
              </Fragment>
            ))}
        </span>
      )}
    </section>
  );
}
