package dev.wardroom.monitor.task;

public enum Lane {
    /** Needs you. */
    USER,
    /** The agent can handle it. */
    AGENT,
    FYI
}
