import { useParams } from "@tanstack/react-router";
import type { Monitor } from "@/api/types";
import { useIntegrations } from "@/features/integrations/queries";
import { Page } from "@/features/shell/Page";
import { Loaded } from "@/ui/States";
import { WithMonitor } from "../WithMonitor";
import { Editor } from "./Editor";

function EditorPage({ monitor }: { monitor?: Monitor }) {
  return (
    <Page title={monitor ? `Edit ${monitor.name}` : "New monitor"}>
      <Loaded query={useIntegrations()} label="integrations">
        {(integrations) => <Editor monitor={monitor} integrations={integrations} />}
      </Loaded>
    </Page>
  );
}

export const NewMonitorPage = () => <EditorPage />;

export function EditMonitorPage() {
  const { monitorId } = useParams({ from: "/app/monitors/$monitorId/edit" });
  return (
    <WithMonitor key={monitorId} id={monitorId} fresh>
      {(monitor) => <EditorPage monitor={monitor} />}
    </WithMonitor>
  );
}
