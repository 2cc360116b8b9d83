package dev.wardroom.contracts.chat;

public record Todo(String text, TodoStatus status) {}
