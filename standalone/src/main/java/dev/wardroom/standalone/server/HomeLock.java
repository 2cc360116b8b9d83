package dev.wardroom.standalone.server;

import dev.wardroom.platform.secret.PrivateFiles;
import dev.wardroom.standalone.Home;
import dev.wardroom.standalone.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** One server to a home. The system releases the lock however the process ends. */
public final class HomeLock implements AutoCloseable {
    private final FileChannel file;

    HomeLock(Home home) {
        try {
            for (Path folder : List.of(home.server(), home.runner())) {
                Files.setPosixFilePermissions(
                        PrivateFiles.createFolder(folder), PosixFilePermissions.fromString("rwx------"));
            }
            file = open(home);
            if (file.tryLock() == null) {
                file.close();
                throw new Refusal("a server, a backup or a restore is already running on " + home.root()
                        + ". `wardroom login` prints a link to a server.");
            }
        } catch (IOException e) {
            throw new Refusal("cannot keep state in " + home.root() + " (" + e
                    + "). Set WARDROOM_HOME to a folder that you can write.");
        }
    }

    /** By another process. */
    public static boolean isHeld(Home home) throws IOException {
        if (!Files.isWritable(path(home))) {
            return false;
        }
        try (FileChannel file = open(home)) {
            return file.tryLock() == null;
        }
    }

    private static FileChannel open(Home home) throws IOException {
        return FileChannel.open(path(home), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private static Path path(Home home) {
        return home.server().resolve("lock");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
