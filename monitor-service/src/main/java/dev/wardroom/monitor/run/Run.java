package dev.wardroom.monitor.run;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param slot the scheduled time that it stands for
 * @param chatId of the chat in which its agent was asked, and can be talked to
 * @param report only when one run is asked for
 */
public record Run(
        UUID id,
        UUID monitorId,
        String monitorName,
        UUID projectId,
        Trigger trigger,
        boolean dry,
        @Nullable Instant slot,
        RunStatus status,
        @Nullable Stage stage,
        String summary,
        @Nullable UUID chatId,
        int actionCount,
        Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable RunReport report) {}
