package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.resources.HostMemory;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.runner.process.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Reads many runtimes at once, so that a host that has stopped answering holds up no other. */
final class Readings {
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private Readings() {}

    static List<RuntimeReading> of(Map<UUID, LiveRuntime> runtimes) {
        Map<Transport, CompletableFuture<Optional<HostMemory>>> memories = new HashMap<>();
        List<CompletableFuture<Optional<RuntimeReading>>> readings = new ArrayList<>();
        runtimes.forEach((chatId, runtime) -> {
            // What cannot be seen may be work.
            RuntimeReading unread = new RuntimeReading(chatId, 0, Set.of(Pin.UNKNOWN_PROCESS), List.of(), null);
            readings.add(attempt(runtime::read, Optional.of(unread))
                    .thenCombine(
                            memories.computeIfAbsent(runtime.host(), host -> attempt(host::memory, Optional.empty())),
                            (found, memory) -> found.map(reading -> new RuntimeReading(
                                    chatId,
                                    reading.idleMillis(),
                                    reading.pins(),
                                    reading.processes(),
                                    memory.orElse(null)))));
        });
        return readings.stream().flatMap(reading -> reading.join().stream()).toList();
    }

    private static <T> CompletableFuture<T> attempt(Supplier<T> look, T otherwise) {
        return CompletableFuture.supplyAsync(look, Thread::startVirtualThread)
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(_ -> otherwise);
    }
}
