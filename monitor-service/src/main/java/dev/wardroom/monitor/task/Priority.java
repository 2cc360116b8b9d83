package dev.wardroom.monitor.task;

public enum Priority {
    HIGH,
    NORMAL,
    LOW
}
