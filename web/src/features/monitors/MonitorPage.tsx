import { Page } from "@/features/shell/Page";

export const MonitorPage = () => <Page title="Monitor">{null}</Page>;
