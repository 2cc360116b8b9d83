import { Page } from "@/features/shell/Page";

export const MonitorsPage = () => <Page title="Monitors">{null}</Page>;
