package dev.wardroom.runner.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The longer scripts for {@link Git#script}, which are files so that ShellCheck reads them. */
public final class Scripts {
    private Scripts() {}

    public static String named(String name) {
        try (InputStream stream = requireNonNull(Scripts.class.getResourceAsStream("/git/" + name + ".sh"))) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
