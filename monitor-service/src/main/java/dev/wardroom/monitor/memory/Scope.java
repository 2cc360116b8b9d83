package dev.wardroom.monitor.memory;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param monitorId absent for what the whole project shares */
public record Scope(UUID projectId, @Nullable UUID monitorId) {
    /** Every core memory goes into every prompt. */
    public static final int MAX_CORE = 20;

    /** Each run ranks all that it could be given. */
    public static final int MAX_MEMORIES = 1000;
}
