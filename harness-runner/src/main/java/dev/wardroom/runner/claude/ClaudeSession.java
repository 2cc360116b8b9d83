package dev.wardroom.runner.claude;

import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.Wire;
import dev.wardroom.runner.harness.Workplace;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reports the native session once it can be resumed. The CLI names it some 100 ms before it stores it, and no frame
 * tells when: a chat that was named in between and then crashed could never be resumed.
 */
final class ClaudeSession {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    /** The file can be there before any message is in it, and cannot be resumed until one is. */
    private static final Pattern USER_MESSAGE = Pattern.compile("(?s)(?=.*\"type\":\"user\").*\\}");

    private final Wire wire;
    private final Workplace workplace;
    private final Consumer<HarnessEvent> events;
    private volatile String current = "";
    private @Nullable String stored;

    ClaudeSession(Wire wire, Workplace workplace, Consumer<HarnessEvent> events) {
        this.wire = wire;
        this.workplace = workplace;
        this.events = events;
        this.stored = workplace.resume();
    }

    boolean hasBegun() {
        return !current.isEmpty();
    }

    void began(String id) {
        if (!id.equals(current)) {
            current = id;
            Thread.startVirtualThread(() -> watch(id));
        }
    }

    /** The CLI writes its session out before each result. */
    void turnEnded(String id) {
        if (hasBegun() && !id.isEmpty()) {
            current = id;
            store(id);
        }
    }

    private void watch(String id) {
        String projects = ClaudeArchive.root(workplace);
        for (int look = 1; wire.isOpen() && isAwaited(id); look++) {
            if (workplace.files().hasLine(projects, id + ".jsonl", USER_MESSAGE)) {
                store(id);
            } else {
                LockSupport.parkNanos(FIRST_PAUSE.multipliedBy(look).toNanos());
            }
        }
    }

    private synchronized boolean isAwaited(String id) {
        return id.equals(current) && !id.equals(stored);
    }

    private synchronized void store(String id) {
        if (isAwaited(id)) {
            stored = id;
            events.accept(new HarnessEvent.SessionStored(id));
        }
    }
}
