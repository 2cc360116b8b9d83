import { useMutation } from "@tanstack/react-query";
import { ChevronRight, CircleCheck, Plug, PlugZap } from "lucide-react";
import { useState } from "react";
import type { Declaration, Integration } from "@/api/types";
import { Output } from "@/features/content/Code";
import { DeclaredFields, type Values } from "@/features/forms/DeclaredFields";
import { Button } from "@/ui/Button";
import { Dialog, DialogForm } from "@/ui/Dialog";
import { TextField } from "@/ui/Field";
import { Callout, Loaded } from "@/ui/States";
import { hostOf } from "./host";
import { saveIntegration, tryIntegration, useConnector, useConnectors } from "./queries";

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

function Sample({ ok, text, millis }: Awaited<ReturnType<typeof tryIntegration>>) {
  return (
    <div ref={reveal} role="status" aria-label="Result of the test" className="flex flex-col gap-1.5">
      {ok ? (
        <>
          <p className="flex items-center gap-1.5 font-medium text-good">
            <CircleCheck /> Connected in {millis.toLocaleString("en")} ms. {text ? "It read:" : "The answer was empty."}
          </p>
          {text && <Output text={text} />}
        </>
      ) : (
        <Callout tone="bad">{text}</Callout>
      )}
    </div>
  );
}

interface Props {
  integration?: Integration;
  onSaved?: (integration: Integration) => void;
  onClose: () => void;
}

function Settings({ connector, integration, onSaved, onClose }: Props & { connector: Declaration }) {
  const { kind } = connector;
  const [name, setName] = useState(integration?.name ?? "");
  const [settings, setSettings] = useState<Values>(integration?.settings ?? {});
  const suggested = hostOf(connector, settings) ?? connector.name;
  const trial = useMutation({
    mutationFn: () => tryIntegration({ id: integration?.id, kind, settings }),
    meta: { inline: true },
  });
  const save = useMutation({
    mutationFn: () => saveIntegration(integration?.id, { kind, name: name.trim() || suggested, settings }),
    onSuccess: (saved) => {
      onSaved?.(saved);
      onClose();
    },
    meta: { inline: true },
  });
  const test = (
    <Button
      icon={PlugZap}
      busy={trial.isPending}
      onClick={({ currentTarget }) => {
        save.reset();
        if (currentTarget.form?.reportValidity()) trial.mutate();
      }}
    >
      Test connection
    </Button>
  );
  return (
    <DialogForm
      action="Save"
      aside={test}
      progress={{ isPending: save.isPending, error: save.error ?? trial.error }}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <p className="-mt-3 text-muted">{connector.description}</p>
      {integration?.live === false && !trial.data && <Callout tone="warn">{integration.lastError}</Callout>}
      <TextField autoFocus label="Name" placeholder={suggested} value={name} onValue={setName} />
      <DeclaredFields
        fields={connector.settings}
        values={settings}
        stored={integration?.secrets}
        onChange={(values) => {
          setSettings(values);
          // What was tested is no longer what would be saved.
          trial.reset();
        }}
      />
      {trial.data && <Sample {...trial.data} />}
    </DialogForm>
  );
}

function Connectors({ onChoose }: { onChoose: (kind: string) => void }) {
  return (
    <Loaded query={useConnectors()} label="connectors">
      {(connectors) => (
        <ul className="card divide-y overflow-hidden">
          {connectors.map(({ kind, name, description }) => (
            <li key={kind}>
              <button type="button" className="row w-full items-center gap-3 text-left" onClick={() => onChoose(kind)}>
                <Plug className="text-muted" />
                <span className="min-w-0 flex-1">
                  <span className="block font-medium">{name}</span>
                  <span className="block text-muted text-xs">{description}</span>
                </span>
                <ChevronRight className="text-muted" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

/** Edits an integration, or else asks for a connector and adds one. */
export function IntegrationDialog(props: Props) {
  const { integration, onClose } = props;
  const [kind, setKind] = useState(integration?.kind);
  const connector = useConnector(kind);
  const adding = connector ? `Connect ${connector.name}` : "Add an integration";
  return (
    <Dialog title={integration ? `Edit ${integration.name}` : adding} onClose={onClose}>
      {connector ? (
        <Settings connector={connector} {...props} />
      ) : (
        <Connectors onChoose={(chosen) => setKind(integration?.kind ?? chosen)} />
      )}
    </Dialog>
  );
}
