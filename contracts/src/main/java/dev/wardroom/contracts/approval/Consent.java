package dev.wardroom.contracts.approval;

/** A person's leave for an action, given from its task and not from its card, which may not exist yet. */
public record Consent(ActionCard card, int revision) {}
