package dev.wardroom.contracts.chat;

public enum PermissionMode {
    /** Asks before it edits or runs anything that changes state. */
    ASK,
    /** Edits files in the project unasked, and asks before commands. */
    ACCEPT_EDITS,
    /** Reads and proposes a plan. */
    PLAN,
    /** Never asks. */
    FULL
}
