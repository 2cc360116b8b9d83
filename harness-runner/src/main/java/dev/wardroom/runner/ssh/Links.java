package dev.wardroom.runner.ssh;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** As many connections to a host as its commands need, since sshd allows each only so many at once. */
final class Links {
    /** sshd's default for MaxSessions. A lower one is learnt from a refusal. */
    private static final int MAX_SESSIONS = 10;

    static final Duration IDLE = Duration.ofMinutes(5);

    private static final class Shared {
        final Link link;
        int users;
        int room;
        long usedAt;

        Shared(Link link, int room) {
            this.room = room;
            this.link = link;
        }
    }

    /** A place on a connection. */
    final class Lease implements AutoCloseable {
        private final Shared shared;
        private final boolean first;
        private boolean returned;

        private Lease(Shared shared) {
            this.shared = shared;
            first = shared.usedAt == 0;
            shared.users++;
            shared.usedAt = System.nanoTime();
        }

        Link link() {
            return shared.link;
        }

        /** Whether the connection was made for this lease, so that another would fare no better. */
        boolean isFirst() {
            return first;
        }

        /** The server has no room here. */
        void refused() {
            synchronized (all) {
                shared.room = shared.users - 1;
                close();
            }
        }

        @Override
        public void close() {
            synchronized (all) {
                if (!returned) {
                    returned = true;
                    shared.users--;
                    shared.usedAt = System.nanoTime();
                }
            }
        }
    }

    private final Supplier<Link> dial;
    private final int room;
    private final List<Shared> all = new ArrayList<>();
    /** Those who come while a connection is being made share it, or its failure. */
    private @Nullable CompletableFuture<Void> dialling;

    Links(Supplier<Link> dial) {
        this(dial, MAX_SESSIONS);
    }

    /** @param room how many may share a connection */
    Links(Supplier<Link> dial, int room) {
        this.room = room;
        this.dial = dial;
    }

    Lease lease() {
        while (true) {
            CompletableFuture<Void> awaited;
            synchronized (all) {
                for (Shared shared : all) {
                    if (shared.users < shared.room && shared.link.isUp()) {
                        return new Lease(shared);
                    }
                }
                if (dialling == null || dialling.isDone()) {
                    dialling = CompletableFuture.runAsync(this::add, Thread.ofVirtual()::start);
                }
                awaited = dialling;
            }
            Aside.await(awaited);
        }
    }

    private void add() {
        Link link = dial.get();
        synchronized (all) {
            all.add(new Shared(link, room));
        }
    }

    /** Closes the connections that have died, fallen silent or lain idle. */
    void tend() {
        closeIf(shared -> {
            shared.link.cutIfSilent();
            return !shared.link.isUp()
                    || (shared.users == 0 && shared.usedAt != 0 && System.nanoTime() - shared.usedAt > IDLE.toNanos());
        });
    }

    void close() {
        closeIf(_ -> true);
    }

    private void closeIf(Predicate<Shared> spent) {
        List<Shared> closing;
        synchronized (all) {
            closing = all.stream().filter(spent).toList();
            all.removeAll(closing);
        }
        closing.forEach(shared -> shared.link.close());
    }
}
