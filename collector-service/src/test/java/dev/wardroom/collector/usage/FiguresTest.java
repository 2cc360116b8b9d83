package dev.wardroom.collector.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.collector.usage.Figure.Part;
import dev.wardroom.contracts.resources.Census.HostCensus;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.contracts.runner.ProcessSample;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FiguresTest {
    private static final UUID ID = UUID.randomUUID();
    private static final Duration ROUND = Duration.ofSeconds(10);

    private static HostCensus host(ProcessSample... processes) {
        return new HostCensus(
                ID, "host", true, null, null, List.of(new RuntimeReading(ID, 0, Set.of(), List.of(processes), null)));
    }

    @Test
    void cpuIsWhatWasUsedSinceTheCensusBefore() {
        HostCensus before = host(new ProcessSample(1, "node", 100L, 5000L), new ProcessSample(2, "make", 1L, 900L));
        HostCensus now = host(new ProcessSample(1, "node", 150L, 6000L), new ProcessSample(3, "node", 50L, 500L));

        assertThat(Figures.of(now, before, ROUND))
                .containsExactly(
                        new Figure(ID, Part.RUNTIMES, null, null, 15.0, 200L),
                        new Figure(ID, Part.CHAT, ID, null, 15.0, 200L),
                        new Figure(ID, Part.PROGRAM, ID, "node", 15.0, 200L));
    }

    @Test
    void whatWasNotReadIsMissingAndNotZero() {
        HostCensus read = host(new ProcessSample(1, "node", 150L, 6000L));

        assertThat(Figures.of(host(), read, ROUND)).containsExactly(new Figure(ID, Part.CHAT, ID, null, null, null));
        assertThat(Figures.of(read, host(), ROUND))
                .extracting(Figure::cpuPercent)
                .containsOnlyNulls();
        assertThat(Figures.of(read, null, Duration.ZERO))
                .extracting(Figure::cpuPercent)
                .containsOnlyNulls();
    }
}
