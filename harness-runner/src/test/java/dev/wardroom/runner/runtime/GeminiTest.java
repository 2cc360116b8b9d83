package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
