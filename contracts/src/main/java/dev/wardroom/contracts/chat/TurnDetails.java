package dev.wardroom.contracts.chat;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a turn took. A figure that the harness did not report during it is absent.
 *
 * @param afterItemId the chat's newest item when it ended
 * @param model the last that the harness reported using, or else the one that was chosen
 */
public record TurnDetails(
        String afterItemId,
        TurnStatus status,
        Instant startedAt,
        Instant endedAt,
        @Nullable String model,
        @Nullable Long tokens,
        @Nullable Double costUsd) {}
