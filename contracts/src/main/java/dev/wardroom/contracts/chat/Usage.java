package dev.wardroom.contracts.chat;

import org.jspecify.annotations.Nullable;

/** Figures as the harness reported them. One that it did not report is absent. */
public record Usage(
        @Nullable Long contextTokens,
        @Nullable Long contextWindow,
        @Nullable Double costUsd) {
    public static final Usage UNKNOWN = new Usage(null, null, null);
}
