package dev.wardroom.contracts.host;

import org.jspecify.annotations.Nullable;

/** @param name without the slash */
public record SlashCommand(String name, @Nullable String description) {}
