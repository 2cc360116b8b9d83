package dev.wardroom.monitor.monitor;

import dev.wardroom.platform.identity.Caller;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param keeper whoever saved it last. It runs with their rights */
public record StoredMonitor(
        UUID id,
        Caller keeper,
        MonitorDefinition definition,
        int revision,
        boolean paused,
        Instant nextAt,
        @Nullable String inputHash,
        List<String> alertKeys,
        int failures) {
    public UUID projectId() {
        return definition.projectId();
    }

    public String name() {
        return definition.name();
    }
}
