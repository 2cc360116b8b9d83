package dev.wardroom.runner;

import dev.wardroom.contracts.host.MissingSandbox;
import dev.wardroom.platform.outbound.AddressGuard;
import dev.wardroom.platform.secret.PrivateFiles;
import dev.wardroom.runner.acp.AcpAdapter;
import dev.wardroom.runner.claude.ClaudeAdapter;
import dev.wardroom.runner.codex.CodexAdapter;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.hermes.HermesAdapter;
import dev.wardroom.runner.opencode.OpenCodeAdapter;
import dev.wardroom.runner.process.Bubblewrap;
import dev.wardroom.runner.process.HostEnvironment;
import dev.wardroom.runner.process.LocalTransport;
import dev.wardroom.runner.process.OwnedProcesses;
import dev.wardroom.runner.process.Sandbox;
import dev.wardroom.runner.ssh.SshHosts;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The parts that are plain Java, put together. */
public final class RunnerWiring {
    private RunnerWiring() {}

    @Produces
    @Singleton
    static Harnesses harnesses(RunnerSettings settings) {
        return harnesses(
                settings.inContainer(),
                settings.shellHint().map(hint -> hint + " ").orElse(""));
    }

    public static Harnesses harnesses(boolean inContainer, String shell) {
        return new Harnesses(
                List.of(
                        new ClaudeAdapter(),
                        new CodexAdapter(inContainer),
                        new OpenCodeAdapter(),
                        new HermesAdapter(),
                        new AcpAdapter()),
                shell);
    }

    @Produces
    @Singleton
    static OwnedProcesses processes(RunnerSettings settings) throws IOException {
        return new OwnedProcesses(settings.state().resolve("processes"));
    }

    @Produces
    @Singleton
    static LocalTransport localTransport(RunnerSettings settings, OwnedProcesses processes) throws IOException {
        Map<String, String> variables = System.getenv();
        String home = settings.userHome()
                .map(path -> path.toAbsolutePath().toString())
                .orElse(variables.getOrDefault("HOME", System.getProperty("user.home")));
        return new LocalTransport(
                new HostEnvironment(variables, home), processes, sandbox(settings, processes), settings.home());
    }

    @Produces
    @Singleton
    static SshHosts hosts(RunnerSettings settings, LocalTransport local, AddressGuard guard) throws IOException {
        return new SshHosts(local, guard, settings.state().resolve("ssh"));
    }

    private static Sandbox sandbox(RunnerSettings settings, OwnedProcesses processes) throws IOException {
        RunnerSettings.SandboxSettings wanted = settings.sandbox();
        if (wanted.hide().isEmpty()) {
            return Sandbox.NEEDLESS;
        }
        if (wanted.off()) {
            return Sandbox.lacking(new MissingSandbox("Wardroom was started with WARDROOM_SANDBOX=off.", true));
        }
        Bubblewrap.Layout layout = new Bubblewrap.Layout(
                wanted.hide().get(),
                wanted.readOnly().orElse(List.of()),
                PrivateFiles.createFolder(settings.home()),
                settings.state());
        return Bubblewrap.probe(layout, processes);
    }
}
