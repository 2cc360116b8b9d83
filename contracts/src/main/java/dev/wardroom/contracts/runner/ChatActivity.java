package dev.wardroom.contracts.runner;

import java.util.List;
import java.util.UUID;

/**
 * Where a chat stands once all its outputs up to {@code lastOutput} are applied.
 *
 * @param lastTurn the highest turn number received, or 0
 * @param turnOpen whether a {@code TurnEnded} is still to come
 */
public record ChatActivity(
        UUID chatId, long lastOutput, long lastTurn, boolean turnOpen, boolean live, List<UUID> openRequests) {}
