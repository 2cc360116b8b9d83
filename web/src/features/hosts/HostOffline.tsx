import { Callout } from "@/ui/States";
import { useHosts } from "./queries";

export function HostOffline({ hostId }: { hostId: string | undefined }) {
  const hosts = useHosts().data;
  const host = hosts?.find(({ id }) => id === hostId);
  if (!hosts || host?.online) return null;
  return (
    <Callout tone="warn" role="status">
      {host ? `The ${host.ssh ? "runner that reaches" : "host"} ${host.name} is offline.` : "No host is connected."}{" "}
      Agents cannot run until it is back.
    </Callout>
  );
}
