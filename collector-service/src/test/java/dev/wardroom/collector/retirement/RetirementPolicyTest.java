package dev.wardroom.collector.retirement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.resources.Census.HostCensus;
import dev.wardroom.contracts.resources.HostMemory;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.contracts.runner.ProcessSample;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetirementPolicyTest {
    private static final RetirementPolicy POLICY = new RetirementPolicy(Duration.ofMinutes(5), 10);

    private static RuntimeReading idle(long seconds, long bytes, Pin... pins) {
        return new RuntimeReading(
                new UUID(0, seconds),
                seconds * 1000,
                Set.of(pins),
                List.of(new ProcessSample(1, "cli", bytes, 0L)),
                null);
    }

    /** Answers the idle times of those that go. */
    private static List<Long> retired(HostMemory memory, RuntimeReading... runtimes) {
        return POLICY.decide(new HostCensus(UUID.randomUUID(), "host", true, null, memory, List.of(runtimes))).stream()
                .map(retirement -> retirement.chatId().getLeastSignificantBits())
                .toList();
    }

    @Test
    void withRoomOrNoReadingOnlyAgeCounts() {
        assertThat(retired(new HostMemory(10_000, 1000), idle(299, 500), idle(300, 500)))
                .containsExactly(300L);
        assertThat(retired(null, idle(299, 500), idle(300, 500))).containsExactly(300L);
    }

    @Test
    void underPressureTheOldestGoUntilTheReserveIsBack() {
        assertThat(retired(new HostMemory(10_000, 300), idle(20, 300), idle(400, 300), idle(60, 300), idle(40, 300)))
                .containsExactly(400L, 60L, 40L);
        assertThat(retired(new HostMemory(10_000, 0), idle(9, 1), idle(10, 1))).containsExactly(10L);
    }

    @ParameterizedTest
    @EnumSource
    void aPinHoldsWhateverTheAgeAndThePressure(Pin pin) {
        assertThat(retired(new HostMemory(10_000, 0), idle(9000, 500, pin))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 10, 11, 100, 300, 86_400})
    void twoRoundsFitInThePromisedDelay(long seconds) {
        Duration round = new RetirementPolicy(Duration.ofSeconds(seconds), 10).round();
        assertThat(2 * round.toMillis()).isLessThanOrEqualTo(Math.max(seconds * 200, 2000));
    }

    @Test
    void aWrongSettingIsRefusedByName() {
        assertThatThrownBy(() -> new RetirementPolicy(Duration.ZERO, 10)).hasMessageContaining("WARDROOM_IDLE_AFTER");
        assertThatThrownBy(() -> new RetirementPolicy(Duration.ofHours(1), 101))
                .hasMessageContaining("WARDROOM_MEMORY_RESERVE");
    }
}
