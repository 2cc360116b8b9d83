package dev.wardroom.contracts.allowance;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * An agent on a host, which together decide whose subscription is used.
 *
 * @param revision of the agent's command and variables. Another one may be another subscription
 * @param sightings the latest of each window that its CLI mentioned during a turn
 */
public record Account(
        UUID agentId,
        String agentName,
        long revision,
        UUID hostId,
        String hostName,
        boolean online,
        List<Sighting> sightings) {
    public record Sighting(Provider provider, Window window, Instant at) {}
}
