package dev.wardroom.contracts.git;

import org.jspecify.annotations.Nullable;

/** Two trees or commits. Without them, the last commit and the working tree. */
public record GitComparison(@Nullable String from, @Nullable String to) {
    /** @param whole with every unchanged line too */
    public record OfFile(
            GitComparison comparison,
            @Nullable String path,
            @Nullable String oldPath,
            boolean whole) {}
}
