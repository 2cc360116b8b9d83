package dev.wardroom.approval.queue;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.ApprovalKind;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.contracts.approval.Decision;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param rememberable whether an answer of "always allow" can be kept as a rule */
public record Approval(
        UUID id,
        ApprovalKind kind,
        ApprovalStatus status,
        int revision,
        UUID chatId,
        UUID projectId,
        String title,
        ApprovalArguments arguments,
        boolean rememberable,
        @Nullable Decision decision,
        Instant createdAt,
        @Nullable Instant decidedAt) {}
