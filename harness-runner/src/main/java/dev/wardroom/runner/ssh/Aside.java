package dev.wardroom.runner.ssh;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs work on a thread of its own. A Stop interrupts the thread that waits for it, which then goes at once, and does
 * not close the sockets and pipes that other chats share.
 */
final class Aside {
    private Aside() {}

    static <T> T call(Supplier<T> work) {
        return call(work, _ -> {});
    }

    /** @param unclaimed gets the result that nobody waits for any more */
    static <T> T call(Supplier<T> work, Consumer<T> unclaimed) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, Thread.ofVirtual()::start);
        try {
            return await(result);
        } catch (CancellationException e) {
            CompletableFuture<Void> _ = result.thenAcceptAsync(unclaimed, Thread.ofVirtual()::start);
            throw e;
        }
    }

    static <T> T await(CompletableFuture<T> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
