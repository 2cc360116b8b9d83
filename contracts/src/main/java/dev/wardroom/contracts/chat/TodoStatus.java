package dev.wardroom.contracts.chat;

public enum TodoStatus {
    PENDING,
    IN_PROGRESS,
    COMPLETED
}
