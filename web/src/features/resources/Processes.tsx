import { Link } from "@tanstack/react-router";
import { Loaded } from "@/ui/States";
import { usePrograms } from "./queries";
import { Reading } from "./Sparkline";

/** The list is open for moments, so a new census should not wait for the usual round. */
const LOOK_EVERY = 2000;

/** What a chat's runtime had running at the last census. */
export function Processes({ chatId }: { chatId: string }) {
  return (
    <div className="mt-2 flex flex-col gap-1.5 border-t pt-2 text-xs">
      <Loaded query={usePrograms(chatId, "hour", LOOK_EVERY)} label="processes">
        {({ programs }) => {
          const running = programs.filter(({ pids }) => pids.length > 0);
          if (running.length === 0) return <p className="text-muted">Its processes have not been read yet.</p>;
          return (
            <ul aria-label="Processes" className="flex flex-col gap-1.5">
              {running.map(({ name, pids, usage }) => (
                <li key={name} className="flex gap-2">
                  <span className="truncate font-mono">{name || "unnamed"}</span>
                  <span className="flex-1 truncate text-muted">PID {pids.join(", ")}</span>
                  <Reading series={usage} measure="cpuPercent" />
                  <Reading series={usage} measure="memoryBytes" className="w-14 shrink-0 text-right" />
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
      <Link to="/resources" className="link w-fit">
        History under Resources
      </Link>
    </div>
  );
}
