package dev.wardroom.runner.link;

import dev.wardroom.platform.secret.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class Epoch {
    private Epoch() {}

    /** The clock keeps it rising if the file is lost, and the file if the clock is set back. */
    static long next(Path file) throws IOException {
        long stored = Files.exists(file) ? Long.parseLong(Files.readString(file).strip()) : 0;
        long epoch = Math.max(stored + 1, System.currentTimeMillis());
        PrivateFiles.write(file, Long.toString(epoch));
        return epoch;
    }
}
