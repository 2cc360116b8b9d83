package dev.wardroom.monitor.memory;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param monitorId absent if the whole project shares it
 * @param references how many runs have been given it
 * @param runId the run that wrote it
 * @param editedBy the person who wrote or corrected it. No run rewrites it then, and upkeep leaves it alone
 * @param mergedFrom the memories that upkeep made it from
 */
public record Memory(
        UUID id,
        UUID projectId,
        @Nullable UUID monitorId,
        String key,
        String text,
        Tier tier,
        boolean pinned,
        int references,
        @Nullable UUID runId,
        @Nullable String editedBy,
        List<Fact> mergedFrom,
        Instant updatedAt,
        @Nullable Instant recalledAt) {
    Scope scope() {
        return new Scope(projectId, monitorId);
    }

    Fact fact() {
        return new Fact(key, text);
    }
}
