package dev.wardroom.runner.ssh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.text.BoundedText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs the runner's own short scripts on a host, in one shell that stays open, so that each takes one round trip. It
 * has connections of its own, since a CLI whose output is held back blocks the one that it is on.
 */
final class Console {
    private final String destination;
    private final Links links;
    private final ReentrantLock turn = new ReentrantLock(true);
    private @Nullable Shell shell;
    private long usedAt;

    Console(String destination, Links links) {
        this.destination = destination;
        this.links = links;
    }

    /** The reply's word is the exit status. A script is run again if a shell that had lain open turns out to be dead. */
    Shell.Reply run(String script) {
        return Aside.call(() -> {
            while (true) {
                if (!isOpen()) {
                    // Outside the queue, so that all who wait share one attempt to connect.
                    links.lease().close();
                }
                Optional<Shell.Reply> reply = attempt(script);
                if (reply.isPresent()) {
                    return reply.get();
                }
            }
        });
    }

    private synchronized boolean isOpen() {
        return shell != null && shell.isRunning();
    }

    private Optional<Shell.Reply> attempt(String script) {
        turn.lock();
        boolean fresh = !isOpen();
        try {
            Shell current = fresh ? reopen() : requireNonNull(shell);
            return Optional.of(current.ask("(\n" + script + "\n) </dev/null 2>/dev/null", "$?", ""));
        } catch (IOException e) {
            close();
            if (fresh) {
                throw SshFailures.dropped(destination);
            }
            return Optional.empty();
        } finally {
            usedAt = System.nanoTime();
            turn.unlock();
        }
    }

    private Shell reopen() throws IOException {
        close();
        Shell opened = Shell.open(links, Shell.WITH_ENVIRONMENT);
        try {
            // Whatever the login shell's own files print comes before the first reply.
            opened.ask(":", "", "");
        } catch (IOException e) {
            opened.close();
            throw opened.isLinked()
                    ? SshFailures.refused(destination + " let the runner in, but started no /bin/sh. Wardroom needs an"
                            + " account with a shell, on Linux or macOS. "
                            + BoundedText.cut(requireNonNullElse(e.getMessage(), ""), 1000))
                    : SshFailures.dropped(destination);
        }
        synchronized (this) {
            shell = opened;
        }
        return opened;
    }

    /** A shell of its own that has gone on to this script, to take a file's content. */
    Shell stream(String script) throws IOException {
        try {
            return Aside.call(() -> begin(script), Shell::close);
        } catch (UncheckedIOException | HarnessFailure e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private Shell begin(String script) {
        Shell own = null;
        try {
            own = Shell.open(links, Shell.WITH_ENVIRONMENT);
            own.ask(":", "", script + "\nexit");
            return own;
        } catch (IOException e) {
            if (own != null) {
                own.close();
            }
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    void tend() {
        if (turn.tryLock()) {
            try {
                if (System.nanoTime() - usedAt > Links.IDLE.toNanos()) {
                    close();
                }
            } finally {
                turn.unlock();
            }
        }
        links.tend();
    }

    private synchronized void close() {
        if (shell != null) {
            shell.close();
            shell = null;
        }
    }
}
