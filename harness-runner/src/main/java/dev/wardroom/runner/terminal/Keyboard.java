package dev.wardroom.runner.terminal;

import dev.wardroom.runner.process.Pty;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Gives a terminal each byte that a client typed once, and in order with changes of size. */
final class Keyboard {
    /** What may wait for a program that does not read. A client that heeds "typed" stays far below it. */
    private static final int MAX_WAITING_BYTES = 1024 * 1024;

    private static final int TASK_BYTES = 64;
    private static final int MAX_TYPISTS = 256;

    private final Pty pty;
    private final SequencedMap<UUID, Long> received = new LinkedHashMap<>();
    private final AtomicLong waiting = new AtomicLong();
    /** A write to a full terminal would hold a virtual thread's carrier. */
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("terminal-input").daemon().factory());

    Keyboard(Pty pty) {
        this.pty = pty;
    }

    /**
     * @param offset of these bytes, in all that this typist has sent
     * @return false if too much waits already
     */
    synchronized boolean type(UUID typist, long offset, byte[] bytes, Runnable whenTaken) {
        int repeated = Math.clamp(received.getOrDefault(typist, 0L) - offset, 0, bytes.length);
        boolean queued = queue(bytes.length, () -> {
            write(bytes, repeated);
            whenTaken.run();
        });
        if (queued && repeated < bytes.length) {
            received.putLast(typist, offset + bytes.length);
            if (received.size() > MAX_TYPISTS) {
                received.pollFirstEntry();
            }
        }
        return queued;
    }

    synchronized boolean resize(Pty.Size size) {
        return queue(0, () -> pty.resize().accept(size));
    }

    synchronized void close() {
        writer.shutdown();
    }

    private boolean queue(int bytes, Runnable task) {
        if (waiting.get() > MAX_WAITING_BYTES) {
            return false;
        }
        if (!writer.isShutdown()) {
            waiting.addAndGet(bytes + TASK_BYTES);
            writer.execute(() -> {
                task.run();
                waiting.addAndGet(-(bytes + TASK_BYTES));
            });
        }
        return true;
    }

    private void write(byte[] bytes, int from) {
        try {
            OutputStream input = pty.child().input();
            input.write(bytes, from, bytes.length - from);
            input.flush();
        } catch (IOException e) {
            // The terminal has ended, which its viewers are about to be told.
        }
    }
}
