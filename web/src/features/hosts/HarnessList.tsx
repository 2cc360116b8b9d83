import type { Host } from "@/api/types";
import { Section } from "@/features/shell/Page";
import { Loaded } from "@/ui/States";
import { CheckAgain, HarnessDetails, HarnessHeading } from "./Harness";
import { HostOffline } from "./HostOffline";
import { useHosts, useSeveralHosts, useSurvey } from "./queries";

function HostHarnesses({ host }: { host: Host }) {
  const survey = useSurvey(host);
  return (
    <Section
      title={useSeveralHosts() ? `Harnesses on ${host.name}` : "Harnesses"}
      hint="The coding CLIs on the host."
      action={<CheckAgain host={host} />}
    >
      <HostOffline hostId={host.id} />
      {host.online && (
        <Loaded query={survey} label="harnesses">
          {({ harnesses }) => (
            <ul className="card divide-y">
              {harnesses.map((status) => (
                <li key={status.harness} className="flex flex-col gap-1.5 px-4 py-3">
                  <HarnessHeading name={status.name} status={status} />
                  <HarnessDetails hostId={host.id} status={status} />
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      )}
    </Section>
  );
}

export function HarnessList() {
  return (
    <Loaded query={useHosts()} label="hosts">
      {(hosts) =>
        hosts.length === 0 ? (
          <HostOffline hostId={undefined} />
        ) : (
          hosts.map((host) => <HostHarnesses key={host.id} host={host} />)
        )
      }
    </Loaded>
  );
}
