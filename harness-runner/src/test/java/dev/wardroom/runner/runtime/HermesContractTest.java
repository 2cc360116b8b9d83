package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Against a stand-in for the gateway, in an installation that is laid out as Hermes's own. */
class HermesContractTest extends HarnessContract {
    @Override
    AgentCommand agent() throws IOException {
        plant(configuration(), "model: one\n");
        AgentCommand gateway = Tools.standIn(HarnessKind.HERMES, "hermes-gateway.mjs");
        Path root = rig.home.resolve(".hermes/hermes agent");
        Path hermes =
                script(root.resolve("hermes"), "echo 'Hermes Agent v0.21.0'; echo 'Install directory: " + root + "'");
        script(
                root.resolve("venv/bin/python"),
                "[ \"$PYTHONPATH $*\" = '%s -P -m tui_gateway.entry' ] && exec node '%s'"
                        .formatted(root, gateway.command().getLast()));
        return new AgentCommand(HarnessKind.HERMES, List.of(hermes.toString()), gateway.env(), List.of());
    }

    private static Path script(Path file, String body) throws IOException {
        plant(file, "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    Set<Trait> lacking() {
        return Set.of(Trait.ASKING, Trait.PLAN_MODE);
    }

    @Override
    String waitingCall() {
        return question();
    }

    @Override
    Path configuration() {
        return rig.home.resolve(".hermes/config.yaml");
    }

    @Override
    Path sessions() {
        return rig.home.resolve(".hermes/sessions");
    }

    @Override
    String configuredModel() {
        return "one";
    }

    @Override
    String otherModel() {
        return "scripted/two";
    }

    @Override
    String question() {
        return "CALL clarify {\"question\":\"Which colour?\",\"choices\":[\"Red\",\"Blue\"]}";
    }

    @Test
    void noTurnStartsWithoutFullAccessAndLeavingItEndsTheTurn() {
        for (PermissionMode mode : List.of(PermissionMode.ASK, PermissionMode.ACCEPT_EDITS, PermissionMode.PLAN)) {
            rig.mode(mode);
            assertThat(rig.fails("WRITE made hello", "needs_full_access")).contains("Choose Full access");
        }
        assertThat(rig.launches()).isZero();

        rig.mode(PermissionMode.FULL);
        rig.turn("SAY allowed");
        rig.mode(PermissionMode.ASK);
        rig.fails("WRITE made hello", "needs_full_access");

        rig.mode(PermissionMode.FULL);
        rig.send("SLOW 600");
        rig.until(() -> seen.reply().startsWith("1 2"));
        rig.narrow(PermissionMode.ASK);
        rig.ends(TurnStatus.FAILED);
        assertThat(seen.errorCodes()).endsWith("mode_narrowed");
        assertThat(rig.folder.resolve("made")).doesNotExist();
    }

    @Test
    void subagentsThatHaveNoIdsStayApart() {
        rig.turn("CALL delegate_task {\"goal\":\"child\",\"unnamed\":true}\n".repeat(2));
        rig.turn("CALL delegate_task {\"goal\":\"later\",\"unnamed\":true}");

        assertThat(seen.items(ItemKind.SUBAGENT))
                .extracting(item -> item.title() + " " + item.status())
                .containsExactly("child COMPLETED", "child COMPLETED", "later COMPLETED");
    }

    @Test
    void showsWhatItDid() {
        rig.turn("WRITE made hello\nRUN rm -rf absent; exit 3\nCALL delegate_task {\"goal\":\"child\"}");

        assertThat(rig.folder.resolve("made")).hasContent("hello");
        assertThat(seen.items(ItemKind.TOOL))
                .extracting(item -> item.title() + " " + item.status() + " "
                        + item.detail().tool().exitCode())
                .containsExactly(
                        "write_file made COMPLETED null",
                        "rm -rf absent; exit 3 FAILED 3",
                        "delegate_task child COMPLETED null");
        assertThat(seen.items(ItemKind.SUBAGENT)).extracting(Item::title).containsExactly("child");
    }

    @Test
    void whatItCannotBeHeldToIsRefused() {
        rig.toolless = true;
        rig.fails("SAY hello", "tools_stay_on");
        rig.toolless = false;
        rig.settings = new ChatSettings("two --global", null, PermissionMode.FULL);
        assertThat(rig.fails("SAY hello", "unsupported")).contains("two --global");
    }

    @Test
    void aChosenModelStaysOutOfItsConfigurationAndACompressedSessionIsFollowed() {
        rig.settings = new ChatSettings(otherModel(), "low", PermissionMode.FULL);
        rig.turn("SAY before");
        rig.turn("/compact");
        rig.turn("SAY after");
        rig.closeRuntime();

        assertThat(rig.turn("RECALL")).contains("SAY after");
        assertThat(configuration()).hasContent("model: one\n");
    }

    @Test
    void aLimitSaysWhenItResets() {
        assertThat(rig.fails("FAIL 429", "rate_limited")).doesNotContain("UTC");
        assertThat(seen.items().getLast().detail().notice().until()).isEqualTo("2100-01-01T00:00:00Z");
    }
}
