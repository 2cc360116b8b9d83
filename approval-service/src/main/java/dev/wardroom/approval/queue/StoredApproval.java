package dev.wardroom.approval.queue;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.contracts.approval.Decision;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record StoredApproval(
        long position,
        UUID chatId,
        UUID projectId,
        ApprovalRequest request,
        int revision,
        ApprovalStatus status,
        @Nullable Decision decision,
        Instant createdAt,
        @Nullable Instant decidedAt) {

    Approval view() {
        return new Approval(
                request.id(),
                request.kind(),
                status,
                revision,
                chatId,
                projectId,
                request.title(),
                request.arguments(),
                request.fingerprint() != null,
                decision,
                createdAt,
                decidedAt);
    }
}
