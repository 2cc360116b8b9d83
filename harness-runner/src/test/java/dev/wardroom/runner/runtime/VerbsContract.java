package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.Delivery;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.HarnessCapability;
import dev.wardroom.contracts.runner.RunnerCommand;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.runner.RunnerWiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What a harness promises beyond a turn. Each case runs for the adapters that have its capability. */
abstract class VerbsContract extends RigTest {
    private void needs(HarnessCapability capability) {
        assumeTrue(offered().contains(capability));
    }

    /** A harness whose handshake offers less than its adapter says so here. */
    List<HarnessCapability> offered() {
        return RunnerWiring.harnesses(false, "").adapter(rig.agent.harness()).capabilities();
    }

    /** A prompt whose tool call waits for a person. */
    String waitingCall() {
        return "RUN touch made";
    }

    private String session() {
        return seen.events(RuntimeEvent.SessionNamed.class).getLast().nativeSessionId();
    }

    @Test
    void aSteeredMessageIsAnsweredOnceWithinTheTurnOrHandedBack() {
        needs(HarnessCapability.STEER);
        ApprovalRequest request = rig.ask(waitingCall());
        UUID duringTool = rig.steer("SAY turned");
        rig.runtimes.accept(new RunnerCommand.Steer(rig.chatId, duringTool, "SAY turned", List.of()));
        rig.answer(request, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        assertThat(rig.steered(duringTool)).isEqualTo(Delivery.DELIVERED);

        rig.send("SLOW 10");
        UUID duringText = rig.steer("SAY aside");
        rig.ends(TurnStatus.COMPLETED);
        assertThat(seen.reply()).as("%s", seen).endsWith("aside");
        assertThat(rig.steered(duringText)).isEqualTo(Delivery.DELIVERED);

        assertThat(rig.steered(rig.steer("SAY late"))).isEqualTo(Delivery.UNDELIVERED);
        assertThat(rig.turn("RECALL"))
                .containsOnlyOnce("turned")
                .containsOnlyOnce("aside")
                .doesNotContain("late");
        assertThat(seen.events(RuntimeEvent.UnpromptedTurnStarted.class)).isEmpty();
    }

    @Test
    void aSteeredMessageThatIsStoppedIsCalledUndeliveredOnlyIfTheAgentNeverGetsIt() {
        needs(HarnessCapability.STEER);
        rig.ask(waitingCall());
        UUID attempt = rig.steer("SAY turned");
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);
        Delivery delivery = rig.steered(attempt);

        boolean heard = rig.turn("RECALL").contains("turned");

        assertThat(delivery).isIn(Delivery.UNCONFIRMED, heard ? Delivery.DELIVERED : Delivery.UNDELIVERED);
    }

    @Test
    void compactionIsATurnThatSaysSoAndLeavesTheSessionUsable() throws InterruptedException {
        needs(HarnessCapability.COMPACT);
        rig.turn("SAY one");

        rig.turn(" /compact\n");

        assertThat(seen.items(ItemKind.NOTICE))
                .extracting(item -> item.detail().notice().code())
                .contains("compacted");
        assertThat(rig.turn("SAY two")).endsWith("two");
        if (offered().contains(HarnessCapability.SLASH_COMMANDS)) {
            NativeSessions sessions = rig.sessions(rig.folder, null);
            assertThat(sessions.commands(rig.runtimes, rig.chatId)).isNotEmpty();
            assertThat(sessions.commands(rig.runtimes, UUID.randomUUID()))
                    .isNotEmpty()
                    .noneMatch(command -> command.name().startsWith("/"));
        }
    }

    @Test
    void aForkHasWhatCameBeforeItAndNeitherSideHearsOfTheOther() throws InterruptedException {
        needs(HarnessCapability.FORK);
        rig.turn("SAY shared");
        String original = session();

        String fork = rig.sessions(rig.folder, original).fork();
        rig.turn("SAY trunk");
        rig.adopt(fork);

        assertThat(rig.turn("SAY branch")).endsWith("branch");
        assertThat(rig.turn("RECALL")).contains("shared", "branch").doesNotContain("trunk");
        rig.adopt(original);
        assertThat(rig.turn("RECALL")).contains("shared", "trunk").doesNotContain("branch");
    }

    @Test
    void aFoldersSessionsAreListedWithTheirHistoryRedacted() throws InterruptedException, IOException {
        needs(HarnessCapability.IMPORT);
        rig.agent = Tools.with(rig.agent, "DEPLOY_TOKEN", "tok-8Fq3-zz71-Lm0p");
        rig.mode(PermissionMode.FULL);
        rig.turn("SAY 你好 tok-8Fq3-zz71-Lm0p");
        rig.turn("RUN echo printed\nTHEN\nSAY done");
        rig.closeRuntime();
        NativeSessions sessions = rig.sessions(rig.folder, null);

        assertThat(sessions.list()).singleElement().satisfies(listed -> {
            assertThat(listed.id()).isEqualTo(session());
            assertThat(listed.title()).isNotBlank().doesNotContain("tok-8Fq3");
        });
        List<Item> history = sessions.history(session());

        assertThat(history)
                .extracting(item -> item.kind() + " " + item.text().strip())
                .containsExactly(
                        "USER SAY 你好 [redacted]",
                        "ASSISTANT 你好 [redacted]",
                        "USER RUN echo printed\nTHEN\nSAY done",
                        "TOOL printed",
                        "ASSISTANT done");
        assertThat(history).extracting(Item::status).containsOnly(ItemStatus.COMPLETED);
        // Claude Code keeps the sessions of both in one folder.
        Path twin = Files.createDirectory(rig.folder.resolveSibling("my 资料"));
        assertThat(rig.sessions(twin, null).list()).isEmpty();
    }
}
