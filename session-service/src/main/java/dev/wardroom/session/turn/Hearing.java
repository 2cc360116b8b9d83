package dev.wardroom.session.turn;

import dev.wardroom.contracts.runner.Heartbeat;
import java.time.Duration;
import java.time.Instant;

/** For how long we have been able to hear the runners. Before that, their silence says nothing about them. */
final class Hearing {
    private Instant since = Instant.MIN;
    private Instant lastSure = Instant.MIN;

    /** Called often while all is well, so a gap means that the broker or the database was away, or the machine asleep. */
    void confirm(Instant now) {
        if (lastSure.plus(Heartbeat.INTERVAL.multipliedBy(3)).isBefore(now)) {
            since = now;
        }
        lastSure = now;
    }

    Duration silenceSince(Instant lastHeard) {
        return Duration.between(lastHeard.isAfter(since) ? lastHeard : since, lastSure);
    }
}
