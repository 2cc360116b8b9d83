package dev.wardroom.contracts.chat;

public enum NoticeLevel {
    INFO,
    WARNING,
    ERROR
}
