package dev.wardroom.approval.audit;

public enum AuditAction {
    ALLOWED,
    DENIED,
    ALLOWED_BY_RULE,
    EDITED,
    EXPIRED,
    RULE_CREATED,
    RULE_REVOKED
}
