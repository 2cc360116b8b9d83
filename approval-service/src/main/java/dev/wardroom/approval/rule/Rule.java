package dev.wardroom.approval.rule;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.ApprovalKind;
import java.time.Instant;
import java.util.UUID;

/** A standing permission for one exact act in one project. */
public record Rule(
        UUID id,
        UUID projectId,
        ApprovalKind kind,
        String title,
        ApprovalArguments arguments,
        String createdBy,
        Instant createdAt) {}
