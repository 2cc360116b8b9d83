import { Page } from "@/features/shell/Page";

export const NewMonitorPage = () => <Page title="New monitor">{null}</Page>;

export const EditMonitorPage = () => <Page title="Edit monitor">{null}</Page>;
