package dev.wardroom.contracts.resources;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.runner.ProcessSample;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One runtime, as its runner sees it.
 *
 * @param idleMillis since it last did anything or was kept alive, on the runner's monotonic clock
 * @param processes empty if they could not be read
 */
public record RuntimeReading(
        UUID chatId,
        long idleMillis,
        Set<Pin> pins,
        List<ProcessSample> processes,
        @Nullable HostMemory hostMemory) {
    public long memoryBytes() {
        return processes.stream()
                .mapToLong(process -> requireNonNullElse(process.memoryBytes(), 0L))
                .sum();
    }
}
