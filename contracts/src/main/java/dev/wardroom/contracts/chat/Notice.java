package dev.wardroom.contracts.chat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param code stable, such as {@code not_signed_in}, so that a client can offer the remedy
 * @param until when the cause ends by itself, if that was reported
 */
public record Notice(
        NoticeLevel level, String code, @Nullable Instant until) {
    public Notice(NoticeLevel level, String code) {
        this(level, code, null);
    }
}
