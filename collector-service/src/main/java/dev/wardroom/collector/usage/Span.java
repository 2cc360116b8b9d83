package dev.wardroom.collector.usage;

import java.time.Duration;
import java.time.Instant;

/** How far back a history goes, and in what steps. Nothing older is kept. */
public enum Span {
    HOUR(Duration.ofHours(1), Duration.ofSeconds(15)),
    DAY(Duration.ofDays(1), Duration.ofMinutes(5)),
    WEEK(Duration.ofDays(7), Duration.ofHours(1));

    final Duration length;
    final Duration step;

    Span(Duration length, Duration step) {
        this.length = length;
        this.step = step;
    }

    Instant stepOf(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond() - time.getEpochSecond() % step.toSeconds());
    }
}
