package dev.wardroom.runner.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.runner.RunnerWiring;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.process.FileTrees;
import dev.wardroom.runner.process.HostEnvironment;
import dev.wardroom.runner.process.LocalTransport;
import dev.wardroom.runner.process.OwnedProcesses;
import dev.wardroom.runner.process.Sandbox;
import dev.wardroom.runner.ssh.SshHosts;
import dev.wardroom.runner.ssh.Sshd;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real npm, against a registry on loopback that has one small package. */
class InstallerTest {
    @TempDir
    Path root;

    @Test
    void installsAPackageThatAsksForANewerNodeAndKeepsItWhenALaterInstallFails() throws Exception {
        installTwice(false, root.resolve("runner"));
    }

    @Test
    void doesTheSameOnAnSshHost() throws Exception {
        installTwice(true, root.resolve(".local/share/wardroom"));
    }

    private void installTwice(boolean overSsh, Path own) throws Exception {
        HttpServer registry = registry();
        Map<String, String> variables = Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                root.toString(),
                "npm_config_registry",
                "http://127.0.0.1:" + registry.getAddress().getPort(),
                "npm_config_engine_strict",
                "true",
                "npm_config_ignore_scripts",
                "true",
                "npm_config_update_notifier",
                "false");
        try (OwnedProcesses processes = new OwnedProcesses(root.resolve("processes"));
                Sshd sshd = new Sshd(root.resolve("sshd"), root, variables)) {
            SshTarget target = overSsh ? sshd.target(Sshd.DIRECT) : null;
            LocalTransport host = new LocalTransport(
                    overSsh ? sshd.client() : new HostEnvironment(variables, root.toString()),
                    processes,
                    Sandbox.NEEDLESS,
                    root.resolve("runner"));
            Harnesses harnesses = RunnerWiring.harnesses(false, "");
            SshHosts hosts = Sshd.hostsOf(host, root.resolve("ssh"));
            Installer installer =
                    new Installer(hosts, harnesses, new HarnessSurvey(harnesses, new OptionsProbe(hosts, harnesses)));

            HarnessStatus status = installer.install(target, HarnessKind.CLAUDE);
            assertThat(status.version()).isEqualTo("9.9.9");
            assertThat(status.path()).startsWith(own.toString());

            registry.removeContext("/");
            FileTrees.delete(root.resolve(".npm"));
            assertThatThrownBy(() -> installer.install(target, HarnessKind.CLAUDE))
                    .hasMessageContainingAll("could not be installed", "404");
            assertThat(hosts.of(target).locate("claude")).contains(status.path());
            assertThat(own.resolve("clis").toFile().list()).containsExactly("claude");
            hosts.close();
        } finally {
            registry.stop(0);
        }
    }

    private HttpServer registry() throws Exception {
        String manifest = """
                "name": "@anthropic-ai/claude-code", "version": "9.9.9", "engines": {"node": ">=99"},
                "bin": {"claude": "cli"}, "scripts": {"postinstall": "echo 'echo 9.9.9' > cli"}""";
        Path content = Files.createDirectory(root.resolve("package"));
        Files.writeString(content.resolve("package.json"), "{" + manifest + "}");
        Files.writeString(content.resolve("cli"), "exit 1");
        byte[] archive = new ProcessBuilder("tar", "-czf", "-", "-C", root.toString(), "package")
                .start()
                .getInputStream()
                .readAllBytes();
        HttpServer registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String versions = """
                {"name": "@anthropic-ai/claude-code", "dist-tags": {"latest": "9.9.9"},
                 "versions": {"9.9.9": {%s, "hasInstallScript": true, "dist": {"tarball": "http://127.0.0.1:%d/cli.tgz"}}}}""".formatted(manifest, registry.getAddress().getPort());
        registry.createContext("/", exchange -> {
            byte[] body = exchange.getRequestURI().getPath().endsWith(".tgz") ? archive : versions.getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        registry.start();
        return registry;
    }
}
