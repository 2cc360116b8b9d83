package dev.wardroom.platform.http;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs blocking work on a virtual thread, and continues on the event loop that asked. */
public final class OffLoop {
    private OffLoop() {}

    public static <T> Future<T> run(Supplier<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread.startVirtualThread(() -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return Future.fromCompletionStage(result, Vertx.currentContext());
    }
}
