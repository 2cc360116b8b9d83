package dev.wardroom.monitor.task;

public enum TaskStatus {
    OPEN,
    DOING,
    DONE,
    DISMISSED;

    public boolean closed() {
        return this == DONE || this == DISMISSED;
    }
}
