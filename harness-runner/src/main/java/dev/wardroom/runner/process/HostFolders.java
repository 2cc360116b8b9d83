package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.FolderEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** A host's folders, for the picker, clones and installs. Paths are absolute, and the host's own. */
public interface HostFolders {
    Comparator<String> BY_NAME = String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder());

    enum Kind {
        FOLDER,
        FILE,
        MISSING,
        /** A folder above it cannot be entered. */
        FORBIDDEN
    }

    Kind kindOf(Path path);

    /** The first by name of those that are not hidden. */
    List<FolderEntry> subfolders(Path folder, int most) throws IOException;

    /** Makes a folder that nobody else has made, or throws {@link java.nio.file.FileAlreadyExistsException}. */
    void claim(Path folder) throws IOException;

    /** With the folders above it. */
    void createPrivate(Path folder) throws IOException;

    void move(Path from, Path to) throws IOException;

    /** With all that is in it, if it exists. */
    void delete(Path folder) throws IOException;
}
