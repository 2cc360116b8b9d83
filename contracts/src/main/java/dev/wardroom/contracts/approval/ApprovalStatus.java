package dev.wardroom.contracts.approval;

public enum ApprovalStatus {
    PENDING,
    ALLOWED,
    DENIED,
    EXPIRED
}
