package dev.wardroom.runner.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.platform.outbound.AddressGuard;
import dev.wardroom.runner.process.Child;
import dev.wardroom.runner.process.HostEnvironment;
import dev.wardroom.runner.process.Transport;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A real OpenSSH server on loopback, with keys and a HOME of its own, and the home of a client that knows it. It is its
 * own jump host, under another key. Sockets are handed to {@code sshd -i}, so that a test can cut or silence them.
 */
public final class Sshd implements AutoCloseable {
    public static final String DIRECT = "box";
    public static final String BEHIND_JUMP = "inner";

    public final Path clientHome;
    public final Server host;
    public final Server jump;

    private final UUID hostId = UUID.randomUUID();
    private final Path folder;
    private final Path home;

    /** One listening port, with a host key. */
    public final class Server {
        public final Path key;
        public final Path settings;

        private final ServerSocket listener = new ServerSocket(0, 50, Link.LOOPBACK);
        private final List<Connection> connections = new CopyOnWriteArrayList<>();

        private Server(String name) throws IOException {
            key = newKey(folder.resolve(name + "_key"), "");
            settings = Files.writeString(folder.resolve(name + "_config"), """
                    HostKey "%s"
                    AuthorizedKeysFile "%s/authorized_keys"
                    SetEnv "HOME=%s" SHELL=/bin/sh
                    StrictModes no
                    PermitUserRC no
                    PasswordAuthentication no
                    KbdInteractiveAuthentication no
                    """.formatted(key, folder, home));
            Thread.ofPlatform().daemon().start(this::serve);
        }

        public int port() {
            return listener.getLocalPort();
        }

        /** How many there have been. */
        public int connections() {
            return connections.size();
        }

        public String knownHostsLine() throws IOException {
            return "[127.0.0.1]:" + port() + " " + Files.readString(Path.of(key + ".pub"));
        }

        /** As when the network goes, and both ends are told. */
        public void cut() {
            connections.forEach(Connection::cut);
        }

        /** As when the network goes, and nobody is told. New connections work. */
        public void silence() {
            connections.forEach(connection -> connection.silent().set(true));
        }

        private void serve() {
            try {
                while (true) {
                    Socket socket = listener.accept();
                    socket.setTcpNoDelay(true);
                    // A last connection would make a log file anew while the test's folder is being deleted.
                    ProcessBuilder builder =
                            new ProcessBuilder("/usr/sbin/sshd", "-i", "-f", settings.toString(), "-E", "/dev/null");
                    builder.environment().clear();
                    Connection connection = new Connection(socket, builder.start(), new AtomicBoolean());
                    connections.add(connection);
                    connection.pass(socket.getInputStream(), connection.sshd().getOutputStream());
                    connection.pass(connection.sshd().getInputStream(), socket.getOutputStream());
                }
            } catch (IOException e) {
                // The listener was closed.
            }
        }

        public void stop() {
            closeQuietly(listener);
            cut();
        }
    }

    private record Connection(Socket socket, Process sshd, AtomicBoolean silent) {
        void pass(InputStream from, OutputStream to) {
            Thread.ofPlatform().daemon().start(() -> {
                byte[] buffer = new byte[65_536];
                try {
                    for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                        if (!silent.get()) {
                            to.write(buffer, 0, count);
                            to.flush();
                        }
                    }
                } catch (IOException e) {
                    // One end has gone.
                }
                if (!silent.get()) {
                    cut();
                }
            });
        }

        void cut() {
            closeQuietly(socket);
            closeQuietly(sshd.getOutputStream());
        }
    }

    /**
     * @param variables what the remote account's profile exports to an interactive shell, such as the one that the runner
     *     asks. Codex runs commands in a login shell, which would otherwise get them without the runner's doing.
     */
    public Sshd(Path folder, Path home, Map<String, String> variables) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.home = Files.createDirectories(home);
        if (System.getProperty("user.name").equals("root")) {
            // sshd wants it, and only its service makes it.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        clientHome = folder.resolve("client");
        Files.createDirectories(clientHome.resolve(".ssh/conf.d"));
        Files.writeString(
                home.resolve(".profile"),
                variables.entrySet().stream()
                        .map(variable -> "export " + variable.getKey() + "=" + Shell.quote(variable.getValue()))
                        .collect(Collectors.joining(
                                "\n", "echo Welcome\ncase $- in *i*) ;; *) return ;; esac\n", "\n")));
        host = new Server("host");
        jump = new Server("jump");
        authorize(Files.readString(Path.of(newKey(clientFile("my key"), "") + ".pub")));
        Files.writeString(clientFile("config"), "Include conf.d/*\n");
        Files.writeString(clientFile("conf.d/hosts"), """
                Host inner
                  ProxyJump bastion
                Host bastion
                  Port %d
                Host b* inner
                  HostName 127.0.0.1
                  Port %d
                  IdentityFile "~/.ssh/my key"
                """.formatted(jump.port(), host.port()));
        Files.writeString(clientFile("known_hosts"), host.knownHostsLine() + jump.knownHostsLine());
        run("ssh-keygen", "-q", "-H", "-f", clientFile("known_hosts").toString());
    }

    public static SshHosts hostsOf(Transport local, Path state) throws IOException {
        return new SshHosts(local, new AddressGuard(List.of(), Optional.empty()), state);
    }

    public HostEnvironment client() {
        return new HostEnvironment(Map.of(), clientHome.toString());
    }

    public Path clientFile(String name) {
        return clientHome.resolve(".ssh").resolve(name);
    }

    public SshTarget target(String destination, String... confirmedKeys) {
        return new SshTarget(hostId, destination, null, List.of(confirmedKeys));
    }

    public void authorize(String publicKey) throws IOException {
        Files.writeString(folder.resolve("authorized_keys"), publicKey);
    }

    /** Every process that runs on the host and is still below its sshd. */
    public Stream<ProcessHandle> processes() {
        return host.connections.stream().flatMap(connection -> connection.sshd().descendants());
    }

    /** Those that the runner started as its own. */
    public Stream<ProcessHandle> marked() {
        return processes().filter(process -> {
            try {
                return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8)
                        .contains(Child.MARKER_VARIABLE);
            } catch (IOException e) {
                return false;
            }
        });
    }

    public static Path newKey(Path file, String passphrase) throws IOException {
        Files.deleteIfExists(file);
        run("ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", file.toString());
        return file;
    }

    public static String run(String... command) throws IOException {
        return run(Map.of(), command);
    }

    static String run(Map<String, String> variables, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }

    private static void closeQuietly(Closeable closeable) {
        try {
            closeable.close();
        } catch (IOException e) {
            // It has gone already.
        }
    }

    @Override
    public void close() {
        host.stop();
        jump.stop();
    }
}
