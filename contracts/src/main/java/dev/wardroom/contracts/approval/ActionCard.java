package dev.wardroom.contracts.approval;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What monitor-service wants an action's card to show. It can be sent any number of times. An outcome ends a card that
 * is still pending.
 */
public record ActionCard(
        UUID chatId,
        UUID projectId,
        Proposal proposal,
        @Nullable ActionOutcome outcome) {}
