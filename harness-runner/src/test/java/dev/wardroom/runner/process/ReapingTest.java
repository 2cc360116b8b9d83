package dev.wardroom.runner.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.runtime.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReapingTest {
    @TempDir
    Path folder;

    private final String tag = UUID.randomUUID().toString();

    /** A runner that owns one shell, and waits to be killed. */
    static class Runner {
        public static void main(String[] arguments) throws Exception {
            new OwnedProcesses(Path.of(arguments[0]))
                    .start(List.of("sh", "-c", arguments[1]), "/", Map.of("PATH", System.getenv("PATH")));
            Thread.sleep(Duration.ofMinutes(1));
        }
    }

    private String job(String name) {
        return "sh -c 'trap \"\" TERM; for i in $(seq 60); do sleep 1; done' " + name + tag;
    }

    private List<ProcessHandle> running(String name) {
        return Tools.running(name + tag);
    }

    @Test
    void afterKill9TheNextStartEndsWhatIsLeftEvenWithoutItsCliAndNothingElse() throws Exception {
        Path records = folder.resolve("records");
        String cli = "(" + job("detached") + " &); env -i PATH=\"$PATH\" " + job("unmarked") + " & wait";
        String java = ProcessHandle.current().info().command().orElseThrow();
        Process runner = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Runner.class.getName(),
                        records.toString(),
                        cli)
                .start();
        Process bystander = new ProcessBuilder("sleep", "60").start();
        try {
            await().atMost(Duration.ofSeconds(30)).ignoreExceptions().untilAsserted(() -> {
                assertThat(running("detached")).isNotEmpty();
                assertThat(Files.readString(filesIn(records).getFirst()))
                        .contains("\"pid\":" + running("unmarked").getFirst().pid() + ",");
            });
            List<ProcessHandle> clis = runner.children().toList();
            runner.destroyForcibly().waitFor();
            clis.forEach(ProcessHandle::destroyForcibly);
            // A record whose process is gone, and whose id now belongs to another.
            long longAgo = bystander
                    .info()
                    .startInstant()
                    .orElseThrow()
                    .minusSeconds(5)
                    .toEpochMilli();
            Files.writeString(
                    records.resolve(UUID.randomUUID().toString()),
                    Json.write(List.of(new ProcessTree.Member(bystander.pid(), longAgo))));
            assertThat(running("detached")).isNotEmpty();
            assertThat(running("unmarked")).isNotEmpty();

            try (OwnedProcesses next = new OwnedProcesses(records)) {
                next.reapLeftovers();
            }

            assertThat(running("detached")).isEmpty();
            assertThat(running("unmarked")).isEmpty();
            assertThat(bystander.isAlive()).isTrue();
            assertThat(filesIn(records)).isEmpty();
        } finally {
            runner.destroyForcibly();
            bystander.destroyForcibly();
        }
    }

    @Test
    void whatAProcessLeavesRunningEndsWithItAndAnotherTreeIsLeftAlone() throws IOException {
        Map<String, String> environment = Map.of("PATH", System.getenv("PATH"));
        try (OwnedProcesses processes = new OwnedProcesses(folder)) {
            Child other = processes.start(List.of("sleep", "60"), "/", environment);
            Child child = processes.start(List.of("sh", "-c", "(" + job("left") + " &); read line"), "/", environment);
            await().until(() -> !running("left").isEmpty());

            child.input().close();

            await().until(() -> running("left").isEmpty());
            assertThat(other.alive()).isTrue();
        }
    }

    private static List<Path> filesIn(Path records) throws IOException {
        try (Stream<Path> files = Files.list(records)) {
            return files.toList();
        }
    }
}
