import { Page } from "@/features/shell/Page";

export const IntegrationsPage = () => <Page title="Integrations">{null}</Page>;
