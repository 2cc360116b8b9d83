package dev.wardroom.collector.allowance;

import dev.wardroom.collector.allowance.Allowance.Ring;
import dev.wardroom.contracts.allowance.Account;
import dev.wardroom.contracts.allowance.Account.Sighting;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins what turns have mentioned with what was asked for, free of I/O. */
final class Rings {
    static final Duration FRESH = Duration.ofMinutes(10);

    private Rings() {}

    static List<Allowance> of(Account account, Probe probe, Instant now) {
        List<Allowance> known = Stream.concat(
                        probe.outcomes().stream().map(Probe.Outcome::provider),
                        account.sightings().stream().map(Sighting::provider))
                .distinct()
                .sorted()
                .map(provider -> allowance(account, probe, provider, rings(account, probe.of(provider), now), now))
                .toList();
        return known.isEmpty() ? List.of(allowance(account, probe, null, List.of(), now)) : known;
    }

    /** An answer lists every window, so a mention from before it may be of one that is gone. */
    private static List<Ring> rings(Account account, Probe.Outcome outcome, Instant now) {
        Instant answered = outcome.lastGood().isEmpty()
                ? Instant.EPOCH
                : outcome.lastGood().getFirst().at();
        Stream<Sighting> since = account.sightings().stream()
                .filter(seen ->
                        seen.provider() == outcome.provider() && seen.at().isAfter(answered))
                .sorted(Comparator.comparing(seen -> seen.window().name()));
        Map<String, Ring> byName = new LinkedHashMap<>();
        Stream.concat(outcome.lastGood().stream(), since)
                .forEach(seen -> byName.put(seen.window().name(), ring(seen, now)));
        return List.copyOf(byName.values());
    }

    private static Ring ring(Sighting seen, Instant now) {
        Window window = seen.window();
        boolean reset = window.resetsAt() != null && !window.resetsAt().isAfter(now);
        return new Ring(
                window.name(),
                reset ? null : Double.valueOf(window.usedPercent()),
                window.resetsAt(),
                seen.at(),
                reset || seen.at().plus(FRESH).isBefore(now));
    }

    private static Allowance allowance(
            Account account, Probe probe, @Nullable Provider provider, List<Ring> rings, Instant now) {
        boolean wanting = rings.isEmpty() || rings.stream().anyMatch(Ring::stale);
        boolean overtaken =
                !wanting && rings.stream().allMatch(ring -> ring.readAt().isAfter(probe.at()));
        return new Allowance(
                account.agentId(),
                account.agentName(),
                account.hostId(),
                account.hostName(),
                provider,
                rings,
                overtaken ? null : problem(account, probe, provider),
                wanting && account.online() && probe.at().plus(FRESH).isBefore(now));
    }

    private static @Nullable String problem(Account account, Probe probe, @Nullable Provider provider) {
        if (!account.online()) {
            return account.hostName() + " is offline.";
        }
        if (probe.failure() != null) {
            return probe.failure();
        }
        if (provider != null) {
            return probe.of(provider).problem();
        }
        return probe.equals(Probe.NEVER)
                ? "It has not been read yet."
                : "Its CLI reports no allowance. For MiniMax or OpenCode Go, give the agent MINIMAX_API_KEY or OPENCODE_API_KEY.";
    }
}
