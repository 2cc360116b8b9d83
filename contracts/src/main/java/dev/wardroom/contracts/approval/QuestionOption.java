package dev.wardroom.contracts.approval;

import org.jspecify.annotations.Nullable;

public record QuestionOption(String label, @Nullable String description) {}
