package dev.wardroom.contracts.chat;

import org.jspecify.annotations.Nullable;

/**
 * Figures as the harness reported them. One that it did not report is absent.
 *
 * @param tokens input and output, without input that was read from the provider's cache
 */
public record Usage(
        @Nullable Long contextTokens,
        @Nullable Long contextWindow,
        @Nullable Double costUsd,
        @Nullable Long tokens) {
    public static final Usage UNKNOWN = new Usage(null, null, null, null);
}
