package dev.wardroom.approval.queue;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.approval.ActionOutcome;
import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.approval.Proposal;
import dev.wardroom.contracts.approval.Review;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record StoredApproval(
        UUID chatId,
        UUID projectId,
        ApprovalRequest request,
        int revision,
        ApprovalStatus status,
        @Nullable Decision decision,
        @Nullable ActionOutcome outcome,
        Instant createdAt,
        @Nullable Instant decidedAt) {
    Approval view() {
        Proposal proposal = request.proposal();
        return new Approval(
                request.id(),
                request.kind(),
                status,
                revision,
                chatId,
                projectId,
                proposal == null ? null : proposal.monitorId(),
                request.title(),
                proposal == null ? request.arguments() : proposal.arguments(),
                proposal,
                request.fingerprint() != null,
                decision,
                outcome,
                createdAt,
                decidedAt);
    }

    Review review() {
        return new Review(status, revision, requireNonNull(request.proposal()).arguments(), decision);
    }
}
