import clsx from "clsx";
import { Server, ServerOff } from "lucide-react";
import { useHost, useSeveralHosts } from "./queries";

/** Where something runs. With one host that goes without saying. */
export function HostTag({ hostId, className }: { hostId: string; className?: string }) {
  const host = useHost(hostId);
  if (!useSeveralHosts() || !host) return null;
  const Icon = host.online ? Server : ServerOff;
  return (
    <span
      title={host.online ? `Runs on ${host.name}` : `${host.name} is offline`}
      className={clsx(
        "flex min-w-0 items-center gap-1 font-normal text-xs",
        host.online ? "text-muted" : "text-warn",
        className,
      )}
    >
      <Icon className="size-3" />
      <span className="truncate">{host.name}</span>
      {!host.online && <span className="shrink-0"> · offline</span>}
    </span>
  );
}
