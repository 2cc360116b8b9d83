package dev.wardroom.monitor.monitor;

public enum Mode {
    /** Granted actions wait for a person. */
    NOTIFY,
    /** Granted actions are taken at once. */
    AUTO
}
