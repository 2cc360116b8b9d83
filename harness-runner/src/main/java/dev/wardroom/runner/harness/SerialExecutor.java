package dev.wardroom.runner.harness;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs tasks one at a time and in order, and has no thread while there are none. */
public final class SerialExecutor implements Executor {
    private final Executor pool;

    public SerialExecutor(String name) {
        pool = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofVirtual().name(name).factory());
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }
}
