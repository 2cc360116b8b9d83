package dev.wardroom.contracts.chat;

import java.util.UUID;

/** Something that one person keeps about a chat has changed. Only their own devices are told. */
public record PersonalChange(UUID personId, Kept kept, UUID chatId) {
    public enum Kept {
        UNREAD,
        DRAFT
    }
}
