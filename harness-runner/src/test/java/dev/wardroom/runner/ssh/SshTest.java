package dev.wardroom.runner.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.process.HostEnvironment;
import dev.wardroom.runner.process.LocalTransport;
import dev.wardroom.runner.process.OwnedProcesses;
import dev.wardroom.runner.process.Sandbox;
import dev.wardroom.runner.process.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A runner's hosts, and one sshd. */
abstract class SshTest {
    final Map<String, String> runnerVariables = new HashMap<>();

    Path root;
    Path home;
    Sshd sshd;
    SshHosts hosts;

    private OwnedProcesses processes;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        home = root.resolve("remote home");
        sshd = new Sshd(root.resolve("sshd"), home, Map.of("FROM_PROFILE_API_KEY", "two\nlines"));
        processes = new OwnedProcesses(root.resolve("processes"));
        hosts = runner();
    }

    SshHosts runner() throws IOException {
        HostEnvironment environment = new HostEnvironment(runnerVariables, sshd.clientHome.toString());
        return Sshd.hostsOf(
                new LocalTransport(environment, processes, Sandbox.NEEDLESS, root.resolve("runner")),
                root.resolve("state"));
    }

    Transport box() {
        return hosts.of(sshd.target(Sshd.DIRECT));
    }

    static String failure(String code, Runnable act) {
        HarnessFailure failure = Assertions.assertThrows(HarnessFailure.class, act::run);
        assertThat(failure.code()).as(failure.text()).isEqualTo(code);
        return failure.text();
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(40))
                .pollInterval(Duration.ofMillis(20))
                .until(condition);
    }

    @AfterEach
    void stop() {
        hosts.close();
        processes.close();
        sshd.close();
    }
}
