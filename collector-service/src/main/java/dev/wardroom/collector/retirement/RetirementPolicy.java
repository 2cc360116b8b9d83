package dev.wardroom.collector.retirement;

import dev.wardroom.contracts.resources.Census.HostCensus;
import dev.wardroom.contracts.resources.HostMemory;
import dev.wardroom.contracts.resources.Retirement;
import dev.wardroom.contracts.resources.RuntimeReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which runtimes to retire. It only proposes: session-service and the runner each look again. */
public record RetirementPolicy(Duration idleAfter, int reservePercent) {
    /** However short memory is, a person gets the time to answer before their agent is gone. */
    private static final Duration UNDER_PRESSURE = Duration.ofSeconds(10);

    private static final Duration SHORTEST_ROUND = Duration.ofSeconds(1);
    private static final Duration LONGEST_ROUND = Duration.ofSeconds(10);

    public RetirementPolicy {
        if (idleAfter.compareTo(SHORTEST_ROUND) < 0) {
            throw new IllegalArgumentException("WARDROOM_IDLE_AFTER must be 1s or more, such as 90s, 5m or 2h");
        }
        if (reservePercent < 0 || reservePercent > 100) {
            throw new IllegalArgumentException("WARDROOM_MEMORY_RESERVE must be a percentage from 0 to 100");
        }
    }

    /** Half of the delay that is promised, a fifth of the idle time or 2 s, so that it holds if one round is missed. */
    Duration round() {
        return Duration.ofMillis(
                Math.clamp(idleAfter.toMillis() / 10, SHORTEST_ROUND.toMillis(), LONGEST_ROUND.toMillis()));
    }

    /** How many bytes short of its reserve a host is. Without a reading it is not. */
    public long shortfall(@Nullable HostMemory memory) {
        return memory == null ? 0 : Math.max(0, memory.totalBytes() / 100 * reservePercent - memory.availableBytes());
    }

    /** All that have been idle for too long, and then the longest idle of the rest until the host has its reserve. */
    List<Retirement> decide(HostCensus host) {
        List<RuntimeReading> oldestFirst = host.runtimes().stream()
                .filter(runtime -> runtime.pins().isEmpty())
                .sorted(Comparator.comparingLong(RuntimeReading::idleMillis).reversed())
                .toList();
        List<Retirement> retirements = new ArrayList<>();
        long lacking = shortfall(host.memory());
        for (RuntimeReading runtime : oldestFirst) {
            long needed = Math.min(idleAfter.toMillis(), lacking > 0 ? UNDER_PRESSURE.toMillis() : Long.MAX_VALUE);
            if (runtime.idleMillis() >= needed) {
                // A turn since the census has restarted the runner's clock, which is then short of this.
                retirements.add(new Retirement(runtime.chatId(), runtime.idleMillis()));
                lacking -= runtime.memoryBytes();
            }
        }
        return retirements;
    }
}
