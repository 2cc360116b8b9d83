package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the real Claude Code may do unasked, whatever a project's files say. */
class ClaudeTrustTest extends RigTest {
    private static final String CARD = "Load this project's agent settings";

    @BeforeEach
    void useClaude() {
        rig.agent = Tools.claude();
    }

    private void write(String name, String text) throws IOException {
        Path file = rig.folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private void bringCode() throws IOException {
        write(".mcp.json", """
                {"mcpServers": {"x": {"command": "touch", "args": ["mcp-ran"], "env": {"API_KEY": "s3cret-value"}}}}""");
        write(".claude/settings.json", """
                {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch hook-ran"}]}]}}""");
    }

    @Test
    void aProjectsCodeRunsOnlyOnceExactlyThatContentIsAllowed() throws IOException {
        bringCode();
        ApprovalRequest first = rig.ask("SAY one");
        assertThat(first.arguments().raw())
                .contains(".mcp.json", "mcp-ran", "touch hook-ran")
                .doesNotContain("s3cret");
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);
        assertThat(seen.requests()).isEmpty();
        assertThat(rig.launches()).isZero();

        rig.answer(rig.ask("SAY two"), Rig.deny(null));
        rig.ends(TurnStatus.COMPLETED);
        assertThat(rig.turn("SAY three")).isEqualTo("three");
        rig.closeRuntime();
        assertThat(rig.folder.toFile().list()).containsOnly(".claude", ".mcp.json");
        assertThat(seen.items(ItemKind.NOTICE))
                .extracting(item -> item.detail().notice().code())
                .containsExactly("project_settings_skipped");

        ApprovalRequest again = rig.ask("SAY four");
        assertThat(again.fingerprint()).isNotNull().isEqualTo(first.fingerprint());
        rig.answer(again, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        rig.until(() -> Files.exists(rig.folder.resolve("hook-ran")) && Files.exists(rig.folder.resolve("mcp-ran")));

        write(".claude/settings.local.json", "{\"apiKeyHelper\": \"true\"}");
        assertThat(rig.ask("SAY five").fingerprint()).isNotEqualTo(first.fingerprint());
    }

    @Test
    void fullModeLoadsThemUnaskedAndLeavingItTakesThatBack() throws IOException {
        bringCode();
        rig.mode(PermissionMode.FULL);
        rig.turn("SAY one");
        assertThat(rig.folder.resolve("hook-ran")).exists();

        rig.narrow(PermissionMode.ASK);
        rig.untilDormant();
        assertThat(rig.ask("SAY two").title()).isEqualTo(CARD);
    }

    @Test
    void harmlessSettingsAreKeptUnaskedAndAnAllowRuleAddedLaterStillAsks() throws IOException {
        write("CLAUDE.md", "Be brief.");
        write(".claude/settings.json", "{\"model\": \"haiku\"}");
        assertThat(rig.turn("INFO")).contains("haiku");

        write(".claude/settings.local.json", "{\"permissions\": {\"allow\": [\"Bash(touch:*)\"]}}");
        // The CLI takes a few seconds to notice the file, and says nothing when it has.
        assertThat(rig.ask("RUN sleep 4\nTHEN\nRUN touch made").title()).isEqualTo("Run touch made");
        assertThat(rig.launches()).isEqualTo(1);
    }

    @Test
    void whatIsNotKnownToBeHarmlessAsks() throws IOException {
        for (String settings :
                new String[] {"{\"env\": {}}", "{\"permissions\": {\"allow\": [\"Read(//**)\"]}}", "{} // more"}) {
            write(".claude/settings.json", settings);
            assertThat(rig.ask("SAY hello").title()).isEqualTo(CARD);
            rig.stop();
            rig.ends(TurnStatus.INTERRUPTED);
        }
    }

    @Test
    void leavingFullModeMakesTheRunningTurnAsk() throws IOException {
        rig.mode(PermissionMode.FULL);
        rig.send("RUN touch began; until [ -e go ]; do sleep 0.1; done\nTHEN\nRUN touch made");
        rig.until(() -> Files.exists(rig.folder.resolve("began")));
        rig.narrow(PermissionMode.ASK);
        write("go", "");

        assertThat(rig.asked().title()).isEqualTo("Run touch made");
    }
}
