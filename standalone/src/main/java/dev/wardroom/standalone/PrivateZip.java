package dev.wardroom.standalone;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A new archive that only its owner can read, and that gets its name only when it is whole and on disk. */
public final class PrivateZip implements AutoCloseable {
    private final Path file;
    private final Path draft;
    private final FileChannel channel;
    private final ZipOutputStream zip;

    public PrivateZip(Path file) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Refusal(file + " already exists. Name a new file.");
        }
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new Refusal(folder + " is not a folder that you can write.");
        }
        this.file = file;
        draft = Files.createTempFile(folder, ".wardroom-", ".partial");
        draft.toFile().deleteOnExit();
        channel = FileChannel.open(draft, StandardOpenOption.WRITE);
        zip = new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
        zip.setLevel(Deflater.BEST_SPEED);
    }

    /** The stream is the entry's until the next one begins, and is not to be closed. */
    public OutputStream entry(String name) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        return zip;
    }

    public void finish() throws IOException {
        zip.finish();
        zip.flush();
        channel.force(true);
        Files.move(draft, file);
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(draft);
        }
    }
}
