package dev.wardroom.runner.ssh;

import dev.wardroom.runner.harness.HarnessFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/**
 * A host's file, fetched piece by piece as it is read. One stream of it all would block its connection whenever the
 * reader paused, and most readers want only the start.
 */
final class RemoteContent extends InputStream {
    private static final int FIRST_PIECE_BYTES = 64 * 1024;
    private static final int MAX_PIECE_BYTES = 1024 * 1024;

    private final Console console;
    private final String path;
    private InputStream piece = InputStream.nullInputStream();
    private int wanted = FIRST_PIECE_BYTES;
    private long fetched;
    private boolean whole;

    RemoteContent(Console console, String path) throws IOException {
        this.console = console;
        this.path = path;
        fetch();
    }

    @Override
    public int read() throws IOException {
        return unread().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return length == 0 ? 0 : unread().read(buffer, offset, length);
    }

    private InputStream unread() throws IOException {
        if (piece.available() == 0 && !whole) {
            fetch();
        }
        return piece;
    }

    private void fetch() throws IOException {
        try {
            Shell.Reply reply = console.run("""
                    file=%s; [ -f "$file" ] && [ -r "$file" ] && tail -c +%d <"$file" | head -c %d""".formatted(Shell.quote(path), fetched + 1, wanted));
            if (!reply.succeeded()) {
                throw new NoSuchFileException(path);
            }
            piece = new ByteArrayInputStream(reply.output());
            fetched += reply.output().length;
            whole = reply.output().length < wanted;
            wanted = Math.min(4 * wanted, MAX_PIECE_BYTES);
        } catch (HarnessFailure e) {
            throw new IOException(e.text(), e);
        }
    }
}
