package dev.wardroom.runner.ssh;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs an action that breaks a wait, unless it is closed in time. */
final class Deadline implements AutoCloseable {
    private final CompletableFuture<Boolean> passed = new CompletableFuture<>();

    Deadline(Duration limit, Runnable action) {
        CompletableFuture<Void> _ = passed.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(late -> {
                    if (late) {
                        Thread.startVirtualThread(action);
                    }
                });
    }

    @Override
    public void close() {
        passed.complete(false);
    }
}
