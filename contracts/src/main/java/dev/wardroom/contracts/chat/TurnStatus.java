package dev.wardroom.contracts.chat;

public enum TurnStatus {
    STARTED,
    COMPLETED,
    INTERRUPTED,
    FAILED
}
