package dev.wardroom.contracts.search;

public enum HitKind {
    /** An item of a chat. */
    CHAT,
    RUN,
    TASK,
    MEMORY
}
