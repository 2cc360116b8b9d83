package dev.wardroom.monitor.run;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A process's hold on one stage of a run.
 *
 * @param number a later claim of the run has a higher one
 * @param takeovers how often the run has been taken from a process that died
 */
record Claim(
        UUID runId,
        int number,
        UUID monitorId,
        UUID projectId,
        Trigger trigger,
        boolean dry,
        @Nullable String payload,
        Stage stage,
        Instant stageAt,
        int takeovers,
        Instant startedAt) {
    boolean prompted() {
        return trigger == Trigger.MANUAL;
    }

    /** A run's chat has the run's id, so a process that takes the run over finds it. */
    UUID chatId() {
        return runId;
    }
}
