package dev.wardroom.runner.process;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where executables are looked for, on any host. */
public final class SearchPath {
    private static final int MAX_VERSIONS = 1000;
    private static final List<String> USUAL_FOLDERS = List.of(
            ".local/bin",
            ".claude/local",
            ".npm-global/bin",
            ".volta/bin",
            ".bun/bin",
            ".asdf/shims",
            ".local/share/mise/shims",
            ".local/share/pnpm",
            "Library/pnpm",
            "/opt/homebrew/bin",
            "/home/linuxbrew/.linuxbrew/bin",
            "/usr/local/bin",
            "/usr/bin",
            "/bin");

    private SearchPath() {}

    /**
     * @param installed holds the npm prefixes of the CLIs that Wardroom has installed
     * @param paths in the form of PATH
     */
    public static List<String> of(Path installed, String paths, Path home, HostFolders folders) {
        return Stream.of(
                        // First, so that installing mends a broken copy elsewhere.
                        subfolders(folders, installed).map(prefix -> prefix.resolve("node_modules/.bin")),
                        // A relative entry would find programs in whatever project is open.
                        Stream.of(paths.split(":")).map(Path::of).filter(Path::isAbsolute),
                        subfolders(folders, home.resolve(".nvm/versions/node")).map(version -> version.resolve("bin")),
                        USUAL_FOLDERS.stream().map(home::resolve))
                .flatMap(some -> some.map(Path::toString))
                .distinct()
                .toList();
    }

    /** The files that a name or a path may mean, in order. */
    public static List<Path> candidates(Transport host, String executable) {
        try {
            return executable.contains("/")
                    ? List.of(fromHome(host.environment().home(), executable))
                    : host.searchPath().stream()
                            .map(folder -> Path.of(folder, executable))
                            .toList();
        } catch (InvalidPathException e) {
            return List.of();
        }
    }

    public static Path fromHome(String home, String path) {
        return Path.of(home).resolve(path.replaceFirst("^~(/+|$)", ""));
    }

    /** The last name first, which for nvm is the newest Node. */
    private static Stream<Path> subfolders(HostFolders folders, Path folder) {
        try {
            return folders.subfolders(folder, MAX_VERSIONS).reversed().stream().map(entry -> Path.of(entry.path()));
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
