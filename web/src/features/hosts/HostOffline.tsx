import { Callout } from "@/ui/States";
import { useHosts } from "./queries";

/** @param hostId the default host when absent */
export function HostOffline({ hostId }: { hostId?: string }) {
  const hosts = useHosts().data;
  const host = hosts?.find(({ id }) => !hostId || id === hostId);
  if (!hosts || host?.online) return null;
  return (
    <Callout tone="warn" role="status">
      {host ? `The host ${host.name} is offline.` : "No host is connected."} Agents cannot run until it is back.
    </Callout>
  );
}
