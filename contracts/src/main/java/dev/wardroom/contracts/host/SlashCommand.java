package dev.wardroom.contracts.host;

import org.jspecify.annotations.Nullable;

/** @param name without the slash */
public record SlashCommand(String name, @Nullable String description) {
    /** Means the same to every harness that can compact, whether or not its CLI has such a command. */
    public static final SlashCommand COMPACT =
            new SlashCommand("compact", "Summarise the conversation so far, to make room");
}
