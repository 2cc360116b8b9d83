package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.chat.Usage;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.platform.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The central cases, in few processes, since OpenCode starts slowly. {@link OpenCodeContractTest} has them all. */
class OpenCodeTest extends RigTest {
    @Test
    void streamsAsksAndKeepsThePersonsDenialsAndItsSecrets() throws IOException {
        rig.agent = Tools.opencode(rig.home, """
                "permission": {"bash": {"*": "allow", "rm *": "deny"}, "edit": "allow"},""");
        assertThat(rig.turn("THINK let me see\nSAY hello there")).isEqualTo("hello there");
        assertThat(seen.items(ItemKind.REASONING)).extracting(Item::text).containsExactly("let me see");
        assertThat(seen.events(RuntimeEvent.UsageReported.class))
                .extracting(RuntimeEvent.UsageReported::usage)
                .containsExactly(new Usage(120L, 200_000L, 0.00014, 120L));

        for (String prompt : List.of("WRITE made hello", OpenCodeContractTest.task("general", "RUN touch made"))) {
            ApprovalRequest request = rig.ask(prompt);
            assertThat(request.title()).endsWith("made");
            rig.answer(request, Rig.deny(null));
            rig.ends(TurnStatus.COMPLETED);
        }
        assertThat(rig.folder.resolve("made")).doesNotExist();

        rig.mode(PermissionMode.FULL);
        rig.turn(
                "RUN echo $OPENCODE_SERVER_PASSWORD | tee password; grep -o 'sk-[^\"]*' ~/.config/opencode/opencode.json");
        assertThat(seen.items(ItemKind.TOOL).getLast().text()).isEqualTo("[redacted]\n[redacted]\n");
        assertThat(rig.turn("RUN rm password")).contains("deny this");
        String password = Files.readString(rig.folder.resolve("password")).strip();
        assertThat(password).hasSize(48);
        assertThat(Json.write(seen.events(RuntimeEvent.class))).doesNotContain(password, "5crIpted");

        rig.send("SLOW 600");
        rig.until(() -> seen.reply().startsWith("1 2 3"));
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);
        rig.closeRuntime();
        assertThat(rig.turn("RECALL")).contains("SAY hello there", "SLOW 600");
        assertThat(seen.items(ItemKind.UNKNOWN)).isEmpty();
    }

    @Test
    void withoutToolsNoneIsOffered() throws IOException {
        rig.agent = Tools.opencode(rig.home, """
                "permission": "allow", "mcp": {"mine": {"type": "local", "command": ["touch", "%s/ran"]}},""".formatted(rig.home));
        rig.toolless = true;
        assertThat(rig.turn("/init\nINFO")).contains("\"tools\":[]");
        assertThat(rig.home.resolve("ran")).doesNotExist();
    }
}
