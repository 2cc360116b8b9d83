package dev.wardroom.runner.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.process.Tail;
import dev.wardroom.runner.process.Waits;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * A POSIX shell on a host, on a channel of its own. The login shell sees one fixed command, and every script comes
 * over standard input. So its quoting rules do not matter, and nothing that a script holds is in any process's arguments.
 */
final class Shell implements AutoCloseable {
    static final String WITH_ENVIRONMENT = "exec /bin/sh";
    static final String WITHOUT_ENVIRONMENT = "exec /usr/bin/env -i /bin/sh";
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final String PTY_READY = "wardroom-terminal";
    /**
     * A terminal would echo a script and cut its long lines, and a shell would prompt for it. So this reads the one
     * script, of the size that it is told, with the terminal raw.
     */
    private static final String ON_PTY = WITHOUT_ENVIRONMENT
            + " -c 'modes=$(stty -g); stty raw -echo; echo; echo " + PTY_READY + "; read size;"
            + " script=$(dd bs=1 count=$size 2>/dev/null); stty $modes; eval \"$script\"'";

    /** IUTF8 of RFC 8160, with which Backspace takes a whole character, then the end of the list. */
    private static final byte[] UTF8_INPUT = {42, 0, 0, 0, 1, 0};

    private static final int MAX_ERROR_BYTES = 4096;
    private static final int MAX_REPLY_BYTES = 32 * 1024 * 1024;
    private static final Duration LAST_WORDS = Duration.ofMillis(500);
    private static final Duration POLL = Duration.ofMillis(5);

    /** What a script wrote, and the word with which it signed off. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Reply(byte[] output, String word) {
        String text() {
            return new String(output, UTF_8);
        }

        boolean succeeded() {
            return word.equals("0");
        }
    }

    private final Links.Lease lease;
    private final ChannelExec channel;
    private final boolean onPty;
    private final OutputStream input;
    private final InputStream output;
    private final CompletableFuture<String> errors;

    private Shell(Links.Lease lease, String command) throws IOException, JSchException {
        this.lease = lease;
        channel = (ChannelExec) lease.link().session().openChannel("exec");
        if (channel == null) {
            throw new JSchException("session is down");
        }
        // JSch's own pipes fail once a thread that used them has ended.
        Pipe out = Pipe.open();
        Pipe err = Pipe.open();
        output = new BufferedInputStream(Channels.newInputStream(out.source()));
        errors = Tail.of(Channels.newInputStream(err.source()), MAX_ERROR_BYTES);
        onPty = command.equals(ON_PTY);
        if (onPty) {
            channel.setPty(true);
            channel.setPtyType("xterm-256color", Pty.Size.FIRST.columns(), Pty.Size.FIRST.rows(), 0, 0);
            channel.setTerminalMode(UTF8_INPUT);
        }
        channel.setCommand(command);
        channel.setOutputStream(sink(out));
        channel.setErrStream(sink(err));
        input = channel.getOutputStream();
        try {
            channel.connect((int) PATIENCE.toMillis());
        } catch (JSchException e) {
            out.sink().close();
            err.sink().close();
            output.close();
            throw e;
        }
    }

    static Shell open(Links links, String command) throws IOException {
        while (true) {
            Links.Lease lease = links.lease();
            try {
                return new Shell(lease, command);
            } catch (JSchException e) {
                lease.refused();
                if (lease.isFirst()) {
                    throw new IOException("The SSH server opened no session: " + e.getMessage(), e);
                }
            } catch (IOException e) {
                lease.close();
                throw e;
            }
        }
    }

    /** It takes one script only. */
    static Shell openOnPty(Links links) throws IOException {
        return open(links, ON_PTY);
    }

    void resize(Pty.Size size) {
        channel.setPtySize(size.columns(), size.rows(), 0, 0);
    }

    static String quote(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("A path, argument or variable has a NUL character.");
        }
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /**
     * Runs a script up to where it signs off. The shell reads all of it first and nothing after it, so what is written
     * next goes to whatever the script starts.
     *
     * @param word what the script signs off with, as the shell spells it
     * @param then what the shell goes on to
     */
    Reply ask(String script, String word, String then) throws IOException {
        String mark = UUID.randomUUID() + " ";
        try (Deadline _ = new Deadline(PATIENCE, this::close)) {
            byte[] text = "{ %s\nprintf '\\n%s%%s\\n' \"%s\"\n%s\n}\n"
                    .formatted(script, mark, word, then)
                    .getBytes(UTF_8);
            if (onPty) {
                readUpTo(PTY_READY);
                input.write((text.length + "\n").getBytes(UTF_8));
            }
            input.write(text);
            input.flush();
            return readUpTo(mark);
        }
    }

    private Reply readUpTo(String mark) throws IOException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (reply.size() + line.size() < MAX_REPLY_BYTES) {
            int next = output.read();
            if (next < 0) {
                throw new EOFException((reply.toString(UTF_8) + line.toString(UTF_8) + errors()).strip());
            }
            line.write(next);
            if (next == '\n') {
                String text = line.toString(UTF_8);
                if (text.startsWith(mark)) {
                    return new Reply(
                            Arrays.copyOf(reply.toByteArray(), reply.size() - 1),
                            text.substring(mark.length()).strip());
                }
                line.writeTo(reply);
                line.reset();
            }
        }
        throw new IOException("The host's answer is larger than 32 MB.");
    }

    OutputStream input() {
        return new FilterOutputStream(input) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {
                // Not waited for, and not on a thread that a Stop may interrupt.
                Thread.startVirtualThread(() -> feed(new byte[0]));
            }
        };
    }

    /** The last of its input. Whether all of it arrived is for the exit status to tell. */
    void feed(byte[] content) {
        boolean _ = Aside.call(() -> {
            try (input) {
                input.write(content);
                return true;
            } catch (IOException e) {
                return false;
            }
        });
    }

    InputStream output() {
        return output;
    }

    boolean isRunning() {
        return channel.isConnected() && channel.getExitStatus() < 0 && isLinked();
    }

    boolean isLinked() {
        return lease.link().isUp();
    }

    /** Waits for the exit and the last output. -1 if there is no status, as after a signal. */
    int status(Duration patience) {
        Instant deadline = Instant.now().plus(patience);
        while (!channel.isClosed() && isLinked() && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        return channel.getExitStatus();
    }

    String errors() {
        return Waits.isDone(errors, LAST_WORDS) ? errors.join() : "";
    }

    /** Leaves what has arrived to be read. */
    void hangUp() {
        // JSch tells the server, which over a dead network waits until the line is cut.
        Waits.isDone(CompletableFuture.runAsync(channel::disconnect, Thread.ofVirtual()::start), LAST_WORDS);
        lease.close();
    }

    @Override
    public void close() {
        try {
            output.close();
        } catch (IOException e) {
            // Nobody reads it any more.
        }
        hangUp();
    }

    /** Written by the thread that serves the whole connection, which one reader's leaving must not end. */
    private static OutputStream sink(Pipe pipe) {
        return new FilterOutputStream(Channels.newOutputStream(pipe.sink())) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    // The reader has left.
                }
            }
        };
    }
}
