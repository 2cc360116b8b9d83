package dev.wardroom.runner.process;

import dev.wardroom.contracts.host.MissingSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The runner's own machine. */
public final class LocalTransport implements Transport {
    private static final Duration SHELL_PATIENCE = Duration.ofSeconds(5);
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

    private final HostEnvironment environment;
    private final OwnedProcesses processes;
    private final Sandbox sandbox;
    private final Path installed;
    private final HostFiles files;
    private volatile CompletableFuture<String> loginPath;

    /** @param home where the runner keeps installed CLIs and attachments */
    public LocalTransport(HostEnvironment environment, OwnedProcesses processes, Sandbox sandbox, Path home) {
        this.environment = environment;
        this.processes = processes;
        this.sandbox = sandbox;
        this.installed = home.toAbsolutePath().resolve("clis");
        this.files = new LocalFiles(home.toAbsolutePath(), sandbox);
        this.loginPath = CompletableFuture.supplyAsync(this::askLoginShell, Thread.ofVirtual()::start);
    }

    @Override
    public HostEnvironment environment() {
        return environment;
    }

    @Override
    public HostFiles files() {
        return files;
    }

    /** The npm prefix of a CLI that Wardroom installs. */
    public Path installFolder(String executable) {
        return installed.resolve(executable);
    }

    /** Asks the login shell again, for a person who has just installed something. */
    public void refreshSearchPath() {
        loginPath = CompletableFuture.completedFuture(askLoginShell());
    }

    @Override
    public List<String> searchPath() {
        Path home = Path.of(environment.home());
        String paths = environment.allowed().getOrDefault("PATH", "") + ":" + loginPath.join();
        return Stream.of(
                        // First, so that installing mends a broken copy elsewhere.
                        subfolders(installed).map(prefix -> prefix.resolve("node_modules/.bin")),
                        // A relative entry would find programs in whatever project is open.
                        Stream.of(paths.split(":")).map(Path::of).filter(Path::isAbsolute),
                        subfolders(home.resolve(".nvm/versions/node")).map(version -> version.resolve("bin")),
                        USUAL_FOLDERS.stream().map(home::resolve))
                .flatMap(folders -> folders.map(Path::toString))
                .distinct()
                .toList();
    }

    @Override
    public Optional<String> locate(String executable) {
        try {
            Stream<Path> candidates = executable.contains("/")
                    ? Stream.of(Path.of(environment.home()).resolve(executable.replaceFirst("^~/+", "")))
                    : searchPath().stream().map(folder -> Path.of(folder, executable));
            return candidates
                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                    .map(Path::toString)
                    .findFirst();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public Child start(List<String> command, String folder, Map<String, String> variables) throws IOException {
        return processes.start(sandbox.around(command, folder), folder, variables);
    }

    @Override
    public Passage reach(int port) {
        return new Passage(port, () -> {});
    }

    @Override
    public Optional<MissingSandbox> missingSandbox() {
        return sandbox.missing();
    }

    /** Interactive too, because nvm and its like are set up in files that only such a shell reads. */
    private String askLoginShell() {
        Map<String, String> variables = environment.allowed();
        List<String> command = List.of(variables.getOrDefault("SHELL", "/bin/sh"), "-i", "-l", "-c", "/usr/bin/env");
        try {
            return Finished.run(this, command, environment.home(), variables, SHELL_PATIENCE)
                    .output()
                    .lines()
                    .filter(line -> line.startsWith("PATH="))
                    .reduce("PATH=", (_, later) -> later)
                    .substring("PATH=".length());
        } catch (IOException e) {
            return "";
        }
    }

    /** The last name first, which for nvm is the newest Node. */
    private static Stream<Path> subfolders(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries
                    .filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted(Comparator.reverseOrder())
                    .toList()
                    .stream();
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
