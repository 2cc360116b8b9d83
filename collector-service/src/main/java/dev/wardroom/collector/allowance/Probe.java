package dev.wardroom.collector.allowance;

import dev.wardroom.contracts.allowance.Account.Sighting;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Reading;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the last asking of an account went.
 *
 * @param failure why its runner gave no answer at all
 */
record Probe(Instant at, List<Outcome> outcomes, @Nullable String failure) {
    static final Probe NEVER = new Probe(Instant.EPOCH, List.of(), null);

    /** @param lastGood kept through failures, to be shown as stale */
    record Outcome(
            Provider provider,
            List<Sighting> lastGood,
            @Nullable String problem) {}

    Probe answered(List<Reading> readings, Instant now) {
        return new Probe(
                now, readings.stream().map(reading -> outcome(reading, now)).toList(), null);
    }

    Probe failed(String why, Instant now) {
        return new Probe(now, outcomes, why);
    }

    Outcome of(Provider provider) {
        return outcomes.stream()
                .filter(outcome -> outcome.provider() == provider)
                .findAny()
                .orElse(new Outcome(provider, List.of(), null));
    }

    private Outcome outcome(Reading reading, Instant now) {
        List<Sighting> good = reading.windows().stream()
                .map(window -> new Sighting(reading.provider(), window, now))
                .toList();
        return new Outcome(
                reading.provider(), good.isEmpty() ? of(reading.provider()).lastGood() : good, reading.problem());
    }
}
