package dev.wardroom.runner.terminal;

import dev.wardroom.contracts.terminal.Terminal;
import dev.wardroom.contracts.terminal.Terminal.TerminalExit;
import dev.wardroom.runner.process.Child;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.process.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A terminal's programs, with its keyboard and its screen. */
final class OpenTerminal {
    private static final Duration STALL = Duration.ofSeconds(10);
    private static final Duration HANG_UP_GRACE = Duration.ofMillis(200);
    private static final int READ_BYTES = 16 * 1024;

    private final Terminal opened;
    private final Pty pty;
    private final Keyboard keyboard;
    private final Screen screen = new Screen(STALL);
    private final CompletableFuture<Void> finished;

    OpenTerminal(Terminal opened, Pty pty) {
        this.opened = opened;
        this.pty = pty;
        keyboard = new Keyboard(pty);
        // A native read would hold a virtual thread's carrier.
        finished = CompletableFuture.runAsync(
                this::run, Thread.ofPlatform().name("terminal-output").daemon()::start);
    }

    Terminal describe() {
        TerminalExit exit = screen.exit();
        return exit == null ? opened : opened.ended(exit);
    }

    Keyboard keyboard() {
        return keyboard;
    }

    Screen screen() {
        return screen;
    }

    CompletableFuture<Void> finished() {
        return finished;
    }

    /** Returns once its processes are gone. */
    void end() {
        screen.release();
        pty.hangUp().run();
        // A shell saves its history now.
        Waits.isDone(finished, HANG_UP_GRACE);
        pty.child().end();
    }

    private void run() {
        byte[] buffer = new byte[READ_BYTES];
        InputStream output = pty.child().output();
        try {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                screen.write(buffer, count);
            }
        } catch (IOException | InterruptedException e) {
            // As at the end of its output, the exit says what happened.
        }
        keyboard.close();
        Child.Exit exit = pty.child().end();
        pty.hangUp().run();
        screen.finish(new TerminalExit(
                exit.status() < 0 ? null : exit.status(), pty.child().wasCutOff()));
    }
}
