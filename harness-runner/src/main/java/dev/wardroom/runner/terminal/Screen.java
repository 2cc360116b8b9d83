package dev.wardroom.runner.terminal;

import dev.wardroom.contracts.terminal.Terminal.TerminalExit;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.terminal.TerminalFrames.Exited;
import dev.wardroom.runner.terminal.TerminalFrames.FromServer;
import dev.wardroom.runner.terminal.TerminalFrames.Sized;
import dev.wardroom.runner.terminal.TerminalFrames.Start;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A terminal's output, and how far each of its viewers has got. As on a real terminal, a program waits for the screen.
 * It does not wait for a viewer that has stalled, who then goes on from whatever is still kept.
 */
final class Screen {
    static final int REPLAY_BYTES = 1024 * 1024;

    /** Sent and not yet shown. Also about what still scrolls by after Ctrl+C. */
    static final int WINDOW_BYTES = 256 * 1024;

    private static final int FRAME_BYTES = 32 * 1024;

    /** What a viewer is to be sent next, in this order. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Due(List<FromServer> notes, byte[] output) {}

    final class Viewer {
        private final Runnable wake;
        private final long live;
        /** Negative for a screen that has nothing yet. */
        private long sent;

        private long shown;
        private long movedAt = System.nanoTime();
        private boolean started;
        private @Nullable Sized told;
        private boolean toldExit;

        private Viewer(long after, Runnable wake) {
            this.wake = wake;
            // What a program asked before anybody looked has yet to be answered.
            live = everViewed ? scrollback.end() : 0;
            sent = after;
            shown = Math.max(after, 0);
        }

        Due next() {
            synchronized (Screen.this) {
                List<FromServer> notes = new ArrayList<>();
                Sized now = new Sized(size.columns(), size.rows(), viewers.indexOf(this) == 0);
                if (!now.equals(told)) {
                    told = now;
                    notes.add(now);
                }
                if (started && sent - shown >= WINDOW_BYTES) {
                    return new Due(notes, new byte[0]);
                }
                if (sent < scrollback.start() || sent > scrollback.end()) {
                    sent = scrollback.start();
                    shown = sent;
                    notes.add(new Start(sent, live, scrollback.preface()));
                } else if (!started) {
                    notes.add(new Start(sent, live, null));
                }
                started = true;
                byte[] output = scrollback.read(sent, FRAME_BYTES);
                sent += output.length;
                if (output.length == 0 && exit != null && !toldExit) {
                    toldExit = true;
                    notes.add(new Exited(exit));
                }
                return new Due(notes, output);
            }
        }

        void hasShown(long offset) {
            synchronized (Screen.this) {
                if (offset > shown && offset <= sent) {
                    shown = offset;
                    movedAt = System.nanoTime();
                    Screen.this.notifyAll();
                }
            }
        }

        void lead(Pty.Size wanted) {
            synchronized (Screen.this) {
                size = wanted;
                // Answered even if nothing changes.
                told = null;
                viewers.remove(this);
                viewers.addFirst(this);
                wakeAll();
            }
        }

        void leave() {
            synchronized (Screen.this) {
                viewers.remove(this);
                wakeAll();
            }
        }

        private boolean isBehind() {
            return scrollback.end() - shown >= WINDOW_BYTES;
        }
    }

    private final Scrollback scrollback = new Scrollback(REPLAY_BYTES);
    private final Duration stall;
    /** The first one leads. */
    private final List<Viewer> viewers = new ArrayList<>();

    private Pty.Size size = Pty.Size.FIRST;
    private boolean everViewed;
    private boolean released;
    private @Nullable TerminalExit exit;

    /** @param stall how long a viewer that shows nothing may hold the program up */
    Screen(Duration stall) {
        this.stall = stall;
    }

    /** @param wake told when something may be due. It must not wait */
    synchronized Viewer attach(@Nullable Long after, Runnable wake) {
        Viewer viewer = new Viewer(after == null ? -1 : after, wake);
        everViewed = true;
        viewers.add(viewer);
        return viewer;
    }

    /** Returns once there is room for more. */
    synchronized void write(byte[] bytes, int length) throws InterruptedException {
        long now = System.nanoTime();
        for (Viewer viewer : viewers) {
            if (!viewer.isBehind()) {
                viewer.movedAt = now;
            }
        }
        scrollback.append(bytes, length);
        wakeAll();
        for (long wait = patienceLeft(); wait > 0 && !released; wait = patienceLeft()) {
            TimeUnit.NANOSECONDS.timedWait(this, wait);
        }
    }

    private long patienceLeft() {
        long left = 0;
        for (Viewer viewer : viewers) {
            if (viewer.isBehind()) {
                left = Math.max(left, stall.toNanos() - (System.nanoTime() - viewer.movedAt));
            }
        }
        return left;
    }

    /** For a terminal that is being ended, which waits for nobody. */
    synchronized void release() {
        released = true;
        notifyAll();
    }

    synchronized void finish(TerminalExit how) {
        exit = how;
        wakeAll();
    }

    synchronized @Nullable TerminalExit exit() {
        return exit;
    }

    private void wakeAll() {
        viewers.forEach(viewer -> viewer.wake.run());
        notifyAll();
    }
}
