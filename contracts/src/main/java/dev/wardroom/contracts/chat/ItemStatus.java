package dev.wardroom.contracts.chat;

public enum ItemStatus {
    RUNNING,
    COMPLETED,
    INTERRUPTED,
    FAILED
}
