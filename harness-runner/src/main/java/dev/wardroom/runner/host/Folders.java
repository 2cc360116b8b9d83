package dev.wardroom.runner.host;

import dev.wardroom.contracts.host.FolderEntry;
import dev.wardroom.contracts.host.FolderListing;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.runner.process.LocalTransport;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folder picker's view of this machine. */
@Singleton
class Folders {
    private static final int MAX_PATH = 4096;
    private static final int MAX_LISTED = 1000;

    private final Path home;

    Folders(LocalTransport host) {
        home = Path.of(host.environment().home());
    }

    FolderListing list(String typed) {
        Path folder = resolve(typed);
        // Only the first names are kept, however large the folder.
        TreeSet<Path> first = new TreeSet<>(Comparator.comparing(Path::toString, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Path::toString));
        try (Stream<Path> entries = Files.list(folder)) {
            entries.filter(entry -> !entry.getFileName().toString().startsWith(".") && Files.isDirectory(entry))
                    .forEach(entry -> {
                        first.add(entry);
                        if (first.size() > MAX_LISTED + 1) {
                            first.removeLast();
                        }
                    });
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(folder);
        }
        Path parent = folder.getParent();
        return new FolderListing(
                folder.toString(),
                parent == null ? null : parent.toString(),
                first.stream().limit(MAX_LISTED).map(Folders::entry).toList(),
                first.size() > MAX_LISTED);
    }

    static FolderEntry entry(Path folder) {
        return new FolderEntry(
                folder.getFileName().toString(), folder.toString(), Files.exists(folder.resolve(".git")));
    }

    /** The existing folder that a person means. */
    Path resolve(String typed) {
        String bare = Pasted.bare(Require.text(typed, "The path", MAX_PATH));
        // As it is first, since a name may really end in a space. A terminal puts a backslash before each space.
        Path folder = Stream.of(typed, bare, bare.replaceAll("\\\\(.)", "$1"))
                .map(this::expand)
                .filter(path -> path.isAbsolute() && Files.isDirectory(path))
                .findFirst()
                .orElseGet(() -> expand(bare));
        if (!folder.isAbsolute()) {
            throw Problem.invalid(bare + " is not a full path. Start it with / or ~/.");
        }
        try {
            if (!Files.readAttributes(folder, BasicFileAttributes.class).isDirectory()) {
                throw Problem.invalid(folder + " is a file. Choose a folder.");
            }
            return folder;
        } catch (AccessDeniedException e) {
            throw unreadable(folder);
        } catch (IOException e) {
            throw Problem.invalid("There is no folder " + folder + " on the host.");
        }
    }

    private Path expand(String path) {
        try {
            if (path.isEmpty() || path.equals("~") || path.startsWith("~/")) {
                return Path.of(home.toString(), path.replaceFirst("~", "")).normalize();
            }
            return Path.of(path.startsWith("file:///") ? pathOfUrl(path) : path).normalize();
        } catch (InvalidPathException e) {
            throw Problem.invalid("The server's locale cannot spell this path. Start it with a UTF-8 locale.");
        }
    }

    private static String pathOfUrl(String url) {
        try {
            return URI.create(url).getPath();
        } catch (IllegalArgumentException e) {
            // Not escaped, so it is the path as it stands.
            return url.substring("file://".length());
        }
    }

    private static Problem unreadable(Path folder) {
        return Problem.invalid(folder + " cannot be read by the account that runs Wardroom.");
    }
}
