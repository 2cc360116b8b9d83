package dev.wardroom.contracts.approval;

public enum ApprovalKind {
    COMMAND,
    EDIT,
    TOOL,
    QUESTION,
    PLAN,
    /** A monitor's write on an app. */
    ACTION,
    /** A request that the adapter does not know. Its arguments hold the raw request. */
    OTHER
}
