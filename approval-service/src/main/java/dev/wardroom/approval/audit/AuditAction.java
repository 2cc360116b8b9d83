package dev.wardroom.approval.audit;

public enum AuditAction {
    ALLOWED,
    DENIED,
    ALLOWED_BY_RULE,
    EXPIRED,
    RULE_CREATED,
    RULE_REVOKED
}
