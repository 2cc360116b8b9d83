import { useState } from "react";
import type { Capability, Grant, Integration } from "@/api/types";
import { DeclaredFields } from "@/features/forms/DeclaredFields";
import { IntegrationDialog } from "@/features/integrations/IntegrationDialog";
import { useConnectors } from "@/features/integrations/queries";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Field";
import { Loaded } from "@/ui/States";

interface Props {
  grants: Grant[];
  onChange: (grants: Grant[]) => void;
}

function GrantRow(props: Props & { integration: Integration; capability: Capability }) {
  const { integration, capability, grants, onChange } = props;
  const [editing, setEditing] = useState(false);
  const grant = grants.find((given) => given.integrationId === integration.id && given.capability === capability.id);
  const ready = integration.capabilities.includes(capability.id);
  const toggle = () =>
    onChange(
      grant
        ? grants.filter((other) => other !== grant)
        : [...grants, { integrationId: integration.id, capability: capability.id }],
    );
  return (
    <div className="flex flex-col gap-3 px-4 py-2.5">
      <div className="flex items-center gap-3">
        <Choice
          type="checkbox"
          className="flex-1"
          checked={Boolean(grant)}
          disabled={!ready && !grant}
          onChange={toggle}
        >
          <span className="wrap-anywhere block">
            <span className="font-medium">{capability.name}</span>{" "}
            <span className="text-muted">on {integration.name}</span>
          </span>
          <span className="block text-muted text-xs">
            {ready ? capability.description : "The integration lacks a setting that this needs."}
          </span>
        </Choice>
        {!ready && (
          <Button small aria-label={`Set up ${integration.name}`} onClick={() => setEditing(true)}>
            Set up
          </Button>
        )}
      </div>
      {grant && capability.safety.length > 0 && (
        <fieldset
          aria-label={`Limits on ${capability.name} on ${integration.name}`}
          className="grid min-w-0 gap-3 pb-1 pl-6.5 sm:grid-cols-2"
        >
          <DeclaredFields
            fields={capability.safety}
            values={grant.settings ?? {}}
            onChange={(settings) => onChange(grants.map((other) => (other === grant ? { ...grant, settings } : other)))}
          />
        </fieldset>
      )}
      {editing && <IntegrationDialog integration={integration} onClose={() => setEditing(false)} />}
    </div>
  );
}

export function Grants({ integrations, ...props }: Props & { integrations: Integration[] }) {
  return (
    <Loaded query={useConnectors()} label="connectors">
      {(connectors) => {
        const rows = integrations.flatMap((integration) =>
          (connectors.find(({ kind }) => kind === integration.kind)?.capabilities ?? []).map((capability) => (
            <GrantRow
              key={integration.id + capability.id}
              integration={integration}
              capability={capability}
              {...props}
            />
          )),
        );
        return (
          <div className="card divide-y">
            {rows.length > 0 ? rows : <p className="p-4 text-muted">No integration offers an action yet.</p>}
          </div>
        );
      }}
    </Loaded>
  );
}
