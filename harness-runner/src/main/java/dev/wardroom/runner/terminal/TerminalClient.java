package dev.wardroom.runner.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.terminal.TerminalFrames.Exited;
import dev.wardroom.runner.terminal.TerminalFrames.FromClient;
import dev.wardroom.runner.terminal.TerminalFrames.FromServer;
import dev.wardroom.runner.terminal.TerminalFrames.Hello;
import dev.wardroom.runner.terminal.TerminalFrames.Ping;
import dev.wardroom.runner.terminal.TerminalFrames.Pong;
import dev.wardroom.runner.terminal.TerminalFrames.Resize;
import dev.wardroom.runner.terminal.TerminalFrames.Shown;
import dev.wardroom.runner.terminal.TerminalFrames.Typed;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One socket on a terminal. All but {@link #wake} runs on that socket's event loop. */
final class TerminalClient {
    private static final short ENDED = 1000;
    private static final short BAD_FRAME = 4400;
    private static final short TRY_AGAIN = 1013;
    private static final Duration PING_EVERY = Duration.ofSeconds(20);
    private static final int MISSED_PINGS = 3;

    private record Greeted(UUID typist, Screen.Viewer viewer) {}

    private final ServerWebSocket socket;
    private final OpenTerminal terminal;
    private final Context loop = Vertx.currentContext();
    private final AtomicBoolean woken = new AtomicBoolean();
    private @Nullable Greeted greeted;
    private long received;
    private volatile long taken;
    private long toldTaken;
    private int unanswered;
    private boolean closed;

    TerminalClient(ServerWebSocket socket, OpenTerminal terminal) {
        this.socket = socket;
        this.terminal = terminal;
    }

    void start() {
        long timer = loop.owner().setPeriodic(PING_EVERY.toMillis(), _ -> probe());
        socket.textMessageHandler(this::receive)
                .binaryMessageHandler(this::type)
                .pongHandler(_ -> unanswered = 0)
                .drainHandler(_ -> wake())
                .exceptionHandler(_ -> close(TRY_AGAIN, "The connection failed."))
                .closeHandler(_ -> {
                    loop.owner().cancelTimer(timer);
                    leave();
                });
    }

    private void probe() {
        if (unanswered++ < MISSED_PINGS) {
            socket.writePing(Buffer.buffer());
        } else {
            close(TRY_AGAIN, "The client does not answer.");
        }
    }

    private void receive(String text) {
        FromClient frame;
        try {
            frame = requireNonNull(Json.read(text.getBytes(UTF_8), FromClient.class));
        } catch (RuntimeException e) {
            close(BAD_FRAME, "A text frame is JSON of type hello, resize, shown or ping.");
            return;
        }
        if (closed) {
            return;
        }
        if (greeted != null) {
            heed(frame, greeted.viewer());
        } else if (frame instanceof Hello hello) {
            received = hello.typed();
            greeted = new Greeted(hello.typist(), terminal.screen().attach(hello.after(), this::wake));
        } else {
            close(BAD_FRAME, "Say hello first.");
        }
        wake();
    }

    private void heed(FromClient frame, Screen.Viewer viewer) {
        switch (frame) {
            case Hello _ -> close(BAD_FRAME, "Say hello once.");
            case Shown(long offset) -> viewer.hasShown(offset);
            case Resize(int columns, int rows) -> {
                Pty.Size size = new Pty.Size(columns, rows);
                viewer.lead(size);
                closeUnlessQueued(terminal.keyboard().resize(size));
                sendWhatIsDue();
            }
            case Ping() -> {
                if (!socket.writeQueueFull()) {
                    send(new Pong());
                }
            }
        }
    }

    private void type(Buffer keys) {
        if (greeted == null) {
            close(BAD_FRAME, "Say hello first.");
        } else if (!closed) {
            long end = received + keys.length();
            closeUnlessQueued(terminal.keyboard().type(greeted.typist(), received, keys.getBytes(), () -> {
                taken = end;
                wake();
            }));
            received = end;
        }
    }

    private void closeUnlessQueued(boolean queued) {
        if (!queued) {
            close(TRY_AGAIN, "More than 1 MiB of input waits for the program to read it.");
        }
    }

    private void wake() {
        if (woken.compareAndSet(false, true)) {
            loop.runOnContext(_ -> {
                woken.set(false);
                sendWhatIsDue();
            });
        }
    }

    private void sendWhatIsDue() {
        while (greeted != null && !closed && !socket.writeQueueFull()) {
            if (taken != toldTaken) {
                toldTaken = taken;
                send(new Typed(toldTaken));
            }
            Screen.Due due = greeted.viewer().next();
            due.notes().forEach(this::send);
            if (due.output().length == 0) {
                return;
            }
            socket.writeBinaryMessage(Buffer.buffer(due.output()));
        }
    }

    private void send(FromServer frame) {
        socket.writeTextMessage(Json.write(frame));
        if (frame instanceof Exited) {
            close(ENDED, "The terminal has ended.");
        }
    }

    private void close(short code, String reason) {
        if (!closed) {
            leave();
            socket.close(code, reason);
        }
    }

    private void leave() {
        closed = true;
        if (greeted != null) {
            greeted.viewer().leave();
        }
    }
}
