package dev.wardroom.contracts.approval;

public record ActionOutcome(ActionStatus status, String text) {}
