package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.contracts.runner.ProcessSample;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** For how long one runtime has been idle, and what keeps it alive. Its feed's lock guards it. */
final class Idleness {
    private final UUID chatId;
    private final Turns turns;
    private long since = System.nanoTime();
    private long workedAt = since;
    private Set<Pin> told = Set.of();

    Idleness(UUID chatId, Turns turns) {
        this.chatId = chatId;
        this.turns = turns;
    }

    void restart() {
        since = System.nanoTime();
        workedAt = since;
    }

    /** @param own all that keeps it alive but its turn and its requests, which session-service knows of itself */
    RuntimeReading read(long began, Set<Pin> own, boolean asking, List<ProcessSample> processes) {
        // A turn that ended during the look may have started a process that the look missed.
        boolean working = turns.isOpen() || workedAt - began > 0;
        // A pin may have gone at any time since the last look, so the look that misses it restarts the clock too.
        if (!own.isEmpty() || !told.isEmpty()) {
            since = System.nanoTime();
        }
        if (!own.equals(told)) {
            told = Set.copyOf(own);
            turns.report(new RuntimeEvent.PinsChanged(told));
        }
        Set<Pin> pins = new HashSet<>(own);
        if (working) {
            pins.add(Pin.TURN);
        }
        if (asking) {
            pins.add(Pin.APPROVAL);
        }
        return new RuntimeReading(
                chatId, Duration.ofNanos(System.nanoTime() - since).toMillis(), pins, processes, null);
    }
}
