package dev.wardroom.runner.process;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public final class Waits {
    private Waits() {}

    /** Waits for the future, but no longer than the limit. An interrupt does not cut this short. */
    public static boolean isDone(CompletableFuture<?> future, Duration limit) {
        return future.handle((_, _) -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
