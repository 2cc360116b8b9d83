package dev.wardroom.contracts.approval;

public enum ApprovalKind {
    COMMAND,
    EDIT,
    TOOL,
    QUESTION,
    PLAN,
    /** A request that the adapter does not know. Its arguments hold the raw request. */
    OTHER
}
