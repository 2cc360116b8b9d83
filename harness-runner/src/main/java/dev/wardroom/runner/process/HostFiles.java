package dev.wardroom.runner.process;

import dev.wardroom.contracts.chat.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

public interface HostFiles {
    long MAX_READ_BYTES = 2 * 1024 * 1024;
    /** At four bytes a character, this stays within the 255 bytes of a file name. */
    int MAX_NAME_CHARACTERS = 60;

    record Entry(String path, Instant modified) {}

    boolean isFolder(String path);

    /** False only if it is known that nothing is there. */
    boolean mayExist(String path);

    /** The content of a text file of modest size, if there is one. */
    Optional<String> read(String path);

    /** Whether a file of this name, in any folder directly below {@code root}, has a line that matches. */
    boolean hasLine(String root, String name, Pattern line);

    /** The regular files with this ending, in any folder directly below {@code root}. None if it is missing. */
    List<Entry> filesBelow(String root, String suffix) throws IOException;

    /** A file of any size. */
    InputStream open(String path) throws IOException;

    /** Where a write to {@code path} lands once links are followed, relative to {@code folder}. Empty if outside. */
    Optional<String> within(String folder, String path);

    /** @return the path of a file with this content, for a CLI that takes a setting only as a file */
    default String keep(String content) throws IOException {
        return keep(content, "");
    }

    /** @param suffix what the file's name must end in */
    String keep(String content, String suffix) throws IOException;

    String attachmentFolder(UUID chatId);

    /** Where an attachment is saved. A long name loses its start, so that its extension stays. */
    default Path attachmentFile(UUID chatId, Attachment attachment) {
        int[] characters = attachment
                .name()
                .replaceAll("[^\\p{L}\\p{M}\\p{N}._-]+", "_")
                .codePoints()
                .toArray();
        int kept = Math.min(characters.length, MAX_NAME_CHARACTERS);
        String safe = new String(characters, characters.length - kept, kept).replaceFirst("^[.-]+", "_");
        return Path.of(attachmentFolder(chatId), attachment.id().toString(), safe.isEmpty() ? "file" : safe);
    }

    /** @return the path of the saved file */
    String saveAttachment(UUID chatId, Attachment attachment, byte[] content) throws IOException;

    void deleteAttachments(UUID chatId) throws IOException;
}
