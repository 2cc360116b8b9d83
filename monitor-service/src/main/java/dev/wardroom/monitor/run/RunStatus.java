package dev.wardroom.monitor.run;

public enum RunStatus {
    RUNNING,
    OK,
    ALERT,
    SKIPPED,
    INTERRUPTED,
    ERROR
}
