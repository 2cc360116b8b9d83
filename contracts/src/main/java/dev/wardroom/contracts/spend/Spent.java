package dev.wardroom.contracts.spend;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that one agent has used in a project in a quarter of an hour, which every time zone's days are made of.
 *
 * @param monitorName absent, as the id is, for people's own chats
 */
public record Spent(
        Instant quarter,
        UUID projectId,
        String projectName,
        UUID agentId,
        String agentName,
        @Nullable UUID monitorId,
        @Nullable String monitorName,
        @Nullable Long tokens,
        @Nullable Double costUsd) {}
