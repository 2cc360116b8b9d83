package dev.wardroom.contracts.host;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A conversation that a CLI has stored, wherever it was begun. */
public record NativeSession(
        String id, String title, @Nullable Instant updatedAt) {}
