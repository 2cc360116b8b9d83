package dev.wardroom.contracts.chat;

/** @param diff unified hunks, each opening with an {@code @@} line, without file headers */
public record FileChange(String path, FileChangeKind kind, String diff) {}
