package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.MissingSandbox;
import dev.wardroom.platform.secret.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * The whole machine as it is, less the hidden folders and every other process.
 *
 * <p>There is no {@code --die-with-parent}: it would turn the SIGTERM that lets a CLI save its session into a SIGKILL.
 * {@link OwnedProcesses} ends a sandbox like any other tree.
 */
public final class Bubblewrap implements Sandbox {
    private static final Logger LOG = Logger.getLogger(Bubblewrap.class);
    private static final Duration PROBE_PATIENCE = Duration.ofSeconds(20);
    private static final Path PROC = Path.of("/proc");
    private static final Path SSH_INCLUDES = Path.of("/etc/ssh/ssh_config.d");
    /** Not the PATH, where an agent could leave a bwrap of its own. The last is NixOS's. */
    private static final List<String> SYSTEM_FOLDERS =
            List.of("/usr/bin", "/usr/local/bin", "/run/current-system/sw/bin");
    /**
     * Root keeps its say over files and users, as in a container, and loses what would unmount a cover or reach round
     * it. Codex's own sandbox needs SETFCAP to map root into its user namespace.
     */
    private static final List<String> ROOT_KEEPS = List.of(
            "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "SETGID", "SETUID", "SETFCAP", "NET_BIND_SERVICE");

    /**
     * @param hidden folders that look empty
     * @param readOnly what runs outside the sandbox, now or at the next start
     * @param writable stays so even if it lies in a read-only folder
     * @param scratch a hidden folder for the sandbox's own files
     */
    public record Layout(List<Path> hidden, List<Path> readOnly, Path writable, Path scratch) {}

    /** A hidden folder as it was named, where that led at start, and which folder lay there. */
    private record Hidden(Path named, Path real, Object identity) {
        static Hidden of(Path named) throws IOException {
            return new Hidden(
                    named,
                    named.toRealPath(),
                    Files.readAttributes(named, BasicFileAttributes.class).fileKey());
        }

        boolean isInPlace() {
            try {
                return equals(of(named));
            } catch (IOException e) {
                return false;
            }
        }
    }

    private final List<Hidden> hidden = new ArrayList<>();
    private final List<String> prefix = new ArrayList<>();

    private Bubblewrap(Path bwrap, Layout layout) throws IOException {
        for (Path folder : layout.hidden()) {
            hidden.add(Hidden.of(folder));
        }
        List<Path> readOnly = new ArrayList<>(List.of(bwrap.toRealPath()));
        for (Path path : layout.readOnly()) {
            readOnly.add(path.toRealPath());
        }
        Path writable = layout.writable().toRealPath();

        add(bwrap, "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--dev-bind", "/", "/");
        pinParents(Stream.concat(hidden.stream().map(Hidden::real), readOnly.stream()));
        readOnly.forEach(path -> add("--ro-bind", path, path));
        if (readOnly.stream().anyMatch(writable::startsWith)) {
            add("--bind", writable, writable);
        }
        boolean root = Files.getAttribute(PROC.resolve("self"), "unix:uid").equals(0);
        if (root) {
            // Codex's sandbox may mount a /proc only if some other has nothing on it, and for root bwrap covers parts
            // of ours. This one lies under the hidden folder's cover, where nothing reaches it.
            Path covered = hidden.getFirst().real();
            add("--tmpfs", covered, "--bind", PROC, covered.resolve("proc"));
        }
        hidden.forEach(folder -> add("--tmpfs", folder.real(), "--remount-ro", folder.real()));
        add("--proc", PROC);
        if (root) {
            ROOT_KEEPS.forEach(capability -> add("--cap-add", "CAP_" + capability));
            // Root owns the disks' device files, which hold the hidden folders too.
            add("--dev", "/dev");
        } else if (Files.isDirectory(SSH_INCLUDES)) {
            add("--ro-bind", copyOfSshIncludes(layout.scratch()), SSH_INCLUDES.toRealPath());
        }
    }

    /** Tries it once. If it does not work here, the answer is no sandbox, with the reason. */
    public static Sandbox probe(Layout layout, OwnedProcesses processes) throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) {
            return lacking("The sandbox needs Linux. To keep agents apart, run Wardroom with Docker Compose.");
        }
        Optional<Path> bwrap = SYSTEM_FOLDERS.stream()
                .map(folder -> Path.of(folder, "bwrap"))
                .filter(Files::isExecutable)
                .findFirst();
        if (bwrap.isEmpty()) {
            return lacking(
                    "bubblewrap is not installed. Install your system's bubblewrap package, then restart Wardroom.");
        }
        Bubblewrap sandbox = new Bubblewrap(bwrap.get(), layout);
        Finished trial = Finished.awaiting(
                processes.start(sandbox.around(List.of("/bin/sh", "-c", ":"), "/"), "/", Map.of()), PROBE_PATIENCE);
        return trial.succeeded()
                ? sandbox
                : lacking("bubblewrap does not work here (" + trial.complaint()
                        + "). Allow it to create user namespaces, then restart Wardroom.");
    }

    private static Sandbox lacking(String reason) {
        LOG.warnf("Agents run without a sandbox. %s", reason);
        return Sandbox.lacking(new MissingSandbox(reason, false));
    }

    /**
     * A folder with a mount on it cannot be renamed, which would move what it holds from under the next sandbox's cover.
     * The deepest goes first, so that its parent's mount lies over it and files still move freely between the two.
     */
    private void pinParents(Stream<Path> paths) {
        paths.flatMap(path -> Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent))
                .filter(folder -> folder.getNameCount() > 0)
                .distinct()
                .sorted(Comparator.comparingInt(Path::getNameCount).reversed())
                .forEach(folder -> add("--dev-bind", folder, folder));
    }

    /** In a user namespace root's files seem to be nobody's, and ssh refuses to run if it includes such a file. */
    private static Path copyOfSshIncludes(Path scratch) throws IOException {
        Path copy = scratch.resolve("ssh_config.d");
        FileTrees.delete(copy);
        PrivateFiles.createFolder(copy);
        try (Stream<Path> entries = Files.list(SSH_INCLUDES)) {
            for (Path file : entries.filter(Files::isRegularFile)
                    .filter(Files::isReadable)
                    .toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        return copy;
    }

    private void add(Object... arguments) {
        Stream.of(arguments).map(Object::toString).forEach(prefix::add);
    }

    @Override
    public List<String> around(List<String> command, String folder) throws IOException {
        for (Hidden expected : hidden) {
            // A link cannot be pinned, and nothing is pinned against a process outside the sandbox.
            if (!expected.isInPlace()) {
                throw new IOException(expected.named()
                        + " has been moved or replaced since Wardroom started, so it cannot be hidden from agents."
                        + " Put it back, or restart Wardroom.");
            }
        }
        return Stream.of(prefix, List.of("--chdir", folder, "--"), command)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public boolean hides(Path file) throws IOException {
        Path real = file.toRealPath();
        return real.startsWith(PROC) || hidden.stream().map(Hidden::real).anyMatch(real::startsWith);
    }

    @Override
    public Optional<MissingSandbox> missing() {
        return Optional.empty();
    }
}
