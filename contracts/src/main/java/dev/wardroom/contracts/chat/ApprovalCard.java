package dev.wardroom.contracts.chat;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.ApprovalKind;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.contracts.approval.Decision;
import org.jspecify.annotations.Nullable;

/** An approval as its chat shows it. The item's id is the approval's. */
public record ApprovalCard(
        ApprovalKind kind,
        ApprovalArguments arguments,
        boolean rememberable,
        int revision,
        ApprovalStatus status,
        @Nullable Decision decision) {}
