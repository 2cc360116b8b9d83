package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.ProcessSample;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The central cases against the real Gemini CLI. */
class GeminiTest extends RigTest {
    @BeforeEach
    void useGemini() throws IOException {
        rig.agent = Tools.gemini(rig.home, "");
    }

    /** With the session's plain id, the first resume wipes it or the start after it deletes it. */
    @Test
    void asksAndThenResumesAgainAndAgainWithoutLosingOrRepeatingItsHistory() {
        ApprovalRequest request = rig.ask("RUN touch made\nTHEN\nSAY first");
        assertThat(request.title()).isEqualTo("Run touch made");
        rig.answer(request, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        assertThat(rig.folder.resolve("made")).exists();
        assertThat(seen.events(RuntimeEvent.UsageReported.class))
                .extracting(report -> report.usage().tokens())
                .containsExactly(240L);
        for (int turn = 0; turn < 10; turn++) {
            rig.turn("SAY " + turn);
        }

        for (int resumes = 1; resumes <= 2; resumes++) {
            rig.closeRuntime();
            assertThat(rig.turn("RECALL")).startsWith("RECALLED").contains("SAY first", "SAY 9");
            assertThat(seen.items()).hasSize(12 + resumes);
        }
    }

    /** The replay is far larger than a pipe, and goes on long after the reply to the load. */
    @Test
    @Tag("long")
    void aLongHistoryIsNotRepeatedEither() {
        for (int turn = 0; turn < 60; turn++) {
            rig.turn("x".repeat(4000) + "\nSAY " + turn);
        }
        rig.closeRuntime();

        assertThat(rig.turn("SAY after")).isEqualTo("after");
        assertThat(seen.items()).hasSize(61);
    }

    @Test
    @Tag("long")
    void aBackgroundCommandKeepsItAliveAndOnceRetiredItResumes() throws IOException {
        rig.mode(PermissionMode.FULL);
        rig.turn("SAY hello");
        rig.keptAliveBy();

        Path job = Files.writeString(rig.home.resolve("job.sh"), "until [ -e go ]; do sleep 0.1; done");
        rig.turn("CALL run_shell_command {\"command\":\"sh " + job + "\",\"is_background\":true}");
        rig.until(() -> !Tools.running(job.toString()).isEmpty());
        rig.keptAliveBy(Pin.UNKNOWN_PROCESS);
        rig.retire();
        rig.turn("SAY still here");
        Files.createFile(rig.folder.resolve("go"));
        rig.keptAliveBy();
        assertThat(rig.launches()).isEqualTo(1);

        List<ProcessSample> processes = rig.runtimes.read().getFirst().processes();
        rig.retire();
        rig.until(() -> !seen.events(RuntimeEvent.RuntimeRetired.class).isEmpty());
        assertThat(processes).isNotEmpty();
        rig.until(() -> processes.stream()
                .allMatch(process -> ProcessHandle.of(process.pid()).isEmpty()));
        assertThat(rig.turn("RECALL")).contains("SAY hello", "SAY still here");
        assertThat(rig.launches()).isEqualTo(2);
    }

    @Test
    void withoutToolsItIsOfferedNoneAndRunsNoCommandHookOrServer() throws IOException {
        Path traces = Files.createDirectory(rig.home.resolve("traces"));
        Tools.extendGemini(rig.home, rig.folder, traces);
        rig.toolless = true;

        assertThat(rig.turn("/init " + rig.chatId + "\nINFO")).contains("\"tools\":[]");

        assertThat(traces).isEmptyDirectory();
        assertThat(Tools.modelRequests(rig.chatId.toString()))
                .singleElement()
                .asString()
                .doesNotContain("PLANTED");
    }
}
