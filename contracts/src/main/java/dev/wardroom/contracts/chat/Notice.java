package dev.wardroom.contracts.chat;

/** @param code stable, such as {@code not_signed_in}, so that a client can offer the remedy */
public record Notice(NoticeLevel level, String code) {}
