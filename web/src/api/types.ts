import type { components } from "./schema.gen";

type Schemas = components["schemas"];

export type Action = Schemas["Action"];
export type ActionStatus = Schemas["ActionStatus"];
export type Budget = Schemas["Budget"];
export type BudgetFields = Schemas["BudgetFields"];
export type CapUnit = Schemas["CapUnit"];
export type SpendReport = Schemas["SpendReport"];
export type SpendShare = Schemas["SpendShare"];
export type Agent = Schemas["Agent"];
export type AgentChange = Schemas["AgentChange"];
export type AgentOptions = Schemas["AgentOptions"];
export type Alert = Schemas["Alert"];
export type Allowance = Schemas["Allowance"];
export type Answer = Schemas["Answer"];
export type Approval = Schemas["Approval"];
export type ApprovalArguments = Schemas["ApprovalArguments"];
export type ApprovalCard = Schemas["ApprovalCard"];
export type ApprovalKind = Schemas["ApprovalKind"];
export type Attachment = Schemas["Attachment"];
export type AuditEntry = Schemas["AuditEntry"];
export type Capability = Schemas["Capability"];
export type Chat = Schemas["Chat"];
export type ChatSettings = Schemas["ChatSettings"];
export type Consolidation = Schemas["Consolidation"];
export type DecisionRequest = Schemas["DecisionRequest"];
export type Declaration = Schemas["Declaration"];
export type DemoPrompt = Schemas["DemoPrompt"];
export type Fact = Schemas["Fact"];
export type Field = Schemas["Field"];
export type FileChange = Schemas["FileChange"];
export type Goal = Schemas["Goal"];
export type GoalFields = Schemas["GoalFields"];
export type Grant = Schemas["Grant"];
export type HarnessKind = Schemas["HarnessKind"];
export type HarnessStatus = Schemas["HarnessStatus"];
export type HookSecret = Schemas["HookSecret"];
export type Host = Schemas["Host"];
export type Integration = Schemas["Integration"];
export type IntegrationFields = Schemas["IntegrationFields"];
export type Item = Schemas["Item"];
export type ItemPage = Schemas["ItemPage"];
export type Lane = Schemas["Lane"];
export type Me = Schemas["Me"];
export type Memory = Schemas["Memory"];
export type MemoryFields = Schemas["MemoryFields"];
export type Mode = Schemas["Mode"];
export type Monitor = Schemas["Monitor"];
export type MonitorDefinition = Schemas["MonitorDefinition"];
export type MonitorDraft = Schemas["MonitorDraft"];
export type MemoryUse = Schemas["MemoryUse"];
export type NewAgent = Schemas["NewAgent"];
export type Overview = Schemas["Overview"];
export type PermissionMode = Schemas["PermissionMode"];
export type Priority = Schemas["Priority"];
export type Project = Schemas["Project"];
export type Proposal = Schemas["Proposal"];
export type Question = Schemas["Question"];
export type QueuedMessage = Schemas["QueuedMessage"];
export type Rule = Schemas["Rule"];
export type Run = Schemas["Run"];
export type RunDay = Schemas["RunDay"];
export type RunReport = Schemas["RunReport"];
export type RunStatus = Schemas["RunStatus"];
export type Schedule = Schemas["Schedule"];
export type ServiceHealth = Schemas["ServiceHealth"];
export type SourceReading = Schemas["SourceReading"];
export type SshHostFields = Schemas["SshHostFields"];
export type Task = Schemas["Task"];
export type TaskChange = Schemas["TaskChange"];
export type Tier = Schemas["Tier"];
export type Todo = Schemas["Todo"];
export type ToolCall = Schemas["ToolCall"];
export type Trial = Schemas["Trial"];
export type UnknownHostKey = Schemas["UnknownHostKey"];
export type Usage = Schemas["Usage"];
export type Workflow = Schemas["Workflow"];

/** Travels only on the live socket, which the OpenAPI document does not describe. */
export type ChatEvent = { seq: number } & (
  | { type: "item"; item: Item }
  | { type: "text"; itemId: string; text: string }
  | { type: "approval" | "turn" }
);
