package dev.wardroom.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Drains a stream and keeps its last lines. */
public final class Tail {
    private Tail() {}

    public static CompletableFuture<String> of(InputStream stream, int maxBytes) {
        // A read from a pipe would hold a virtual thread's carrier for the life of the process.
        return CompletableFuture.supplyAsync(
                () -> drain(stream, maxBytes), Thread.ofPlatform().name("tail").daemon()::start);
    }

    private static String drain(InputStream stream, int maxBytes) {
        byte[] kept = new byte[0];
        boolean cut = false;
        try (stream) {
            for (byte[] more = stream.readNBytes(maxBytes); more.length > 0; more = stream.readNBytes(maxBytes)) {
                int old = Math.min(kept.length, maxBytes - more.length);
                cut |= old < kept.length;
                kept = Arrays.copyOfRange(kept, kept.length - old, kept.length + more.length);
                System.arraycopy(more, 0, kept, old, more.length);
            }
        } catch (IOException e) {
            return "";
        }
        String text = new String(kept, UTF_8);
        // A cut line could begin inside a secret, where redaction would not know it.
        return cut ? text.replaceFirst("^[^\n]*\n?", "") : text;
    }
}
