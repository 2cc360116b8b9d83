package dev.wardroom.contracts.chat;

public enum FileChangeKind {
    ADD,
    UPDATE,
    DELETE
}
