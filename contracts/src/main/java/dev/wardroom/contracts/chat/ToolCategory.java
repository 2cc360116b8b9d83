package dev.wardroom.contracts.chat;

public enum ToolCategory {
    COMMAND,
    EDIT,
    READ,
    SEARCH,
    WEB,
    OTHER
}
