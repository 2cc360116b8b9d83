package dev.wardroom.session.chat;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a chat's conversation came from.
 *
 * @param chatId the chat that it came from, which may have been deleted since
 */
public record Lineage(LineageKind kind, @Nullable UUID chatId) {
    public enum LineageKind {
        FORK,
        HAND_OFF,
        IMPORT
    }
}
