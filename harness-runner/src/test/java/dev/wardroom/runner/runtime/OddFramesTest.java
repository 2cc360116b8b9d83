package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wardroom.contracts.approval.ApprovalKind;
import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.Todo;
import dev.wardroom.contracts.chat.TodoStatus;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.contracts.runner.RuntimeEvent.SessionNamed;
import dev.wardroom.contracts.runner.RuntimeEvent.TextStreamed;
import dev.wardroom.contracts.runner.RuntimeEvent.TurnEnded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What real CLIs do rarely or not yet. Each prompt is a script for puppet.mjs. */
class OddFramesTest extends RigTest {
    private static final String SECRET = "sk-live-9f8e7d6c5b4a";
    private static final String CODEX_DONE = "notify('turn/completed', {turn: {status: 'completed'}});";

    private void speak(HarnessKind harness) {
        String puppet =
                Path.of("src/test/resources/puppet.mjs").toAbsolutePath().toString();
        rig.agent = new AgentCommand(harness, List.of("node", puppet), Map.of("API_KEY", SECRET), List.of());
    }

    @BeforeEach
    void speakAsClaude() {
        speak(HarnessKind.CLAUDE);
    }

    @Test
    void whatIsUnknownIsKeptAndWhatIsRoutineIsNot() {
        rig.turn("""
                init(); emit({type: 'keep_alive'}); emit({type: 'hologram', key: process.env.API_KEY});
                console.log('Update available'); console.log(); emit([1]); say('done'); result();""");

        assertThat(seen.items(ItemKind.UNKNOWN))
                .extracting(Item::text)
                .containsExactly(
                        "{\n  \"type\": \"hologram\",\n  \"key\": \"[redacted]\"\n}", "Update available", "[1]");
        assertThat(seen.reply()).isEqualTo("done");
    }

    @Test
    void withoutToolsARequestIsDeniedWithNoCardEvenInFullMode() {
        rig.toolless = true;
        rig.mode(PermissionMode.FULL);

        assertThat(rig.turn("""
                init(); emit({type: 'control_request', request_id: 'r', request: {subtype: 'can_use_tool', tool_name: 'Bash', input: {command: 'id'}}});
                say(JSON.stringify((await answer()).response)); result();""")).contains("\"deny\"", "no tools");
        assertThat(seen.events(RuntimeEvent.RequestOpened.class)).isEmpty();
    }

    @Test
    void anUnknownRequestGetsACardEvenInFullModeAndItsAnswerArrives() {
        rig.mode(PermissionMode.FULL);
        ApprovalRequest request = rig.ask("""
                init(); emit({type: 'control_request', request_id: 'r', request: {subtype: 'launch_rocket', to: 'Mars'}});
                say((await answer()).response.error); result();""");
        rig.answer(request, Rig.deny("too far"));
        rig.ends(TurnStatus.COMPLETED);

        assertThat(request.kind()).isEqualTo(ApprovalKind.OTHER);
        assertThat(request.arguments().raw()).contains("Mars");
        assertThat(request.fingerprint()).isNull();
        assertThat(seen.reply()).contains("too far");
    }

    @Test
    void anUnknownCodexRequestGetsACardToo() {
        speak(HarnessKind.CODEX);
        ApprovalRequest request = rig.ask("""
                notify('weather/changed'); emit({id: 0, method: 'rocket/launch', params: {}});
                notify('item/completed', {item: {type: 'agentMessage', id: 'm', text: JSON.stringify(await answer())}});""" + CODEX_DONE);
        rig.answer(request, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);

        assertThat(request.title()).isEqualTo("rocket/launch");
        assertThat(seen.reply()).contains("\"id\":0,\"result\":{}");
        assertThat(seen.items(ItemKind.UNKNOWN)).extracting(Item::title).containsExactly("weather/changed");
    }

    @Test
    void aFingerprintIgnoresTheDescriptionAndTheOrderOfFieldsButNothingElse() {
        List<String> fingerprints = new ArrayList<>();
        for (String call : List.of(
                "'Bash', input: {command: 'make', description: 'one'}",
                "'Bash', input: {command: 'make', description: 'two'}",
                "'Bash', input: {command: 'make', dangerouslyDisableSandbox: true}",
                "'Post', input: {a: 1, b: 2}",
                "'Post', input: {b: 2, a: 1}")) {
            ApprovalRequest request = rig.ask(
                    "init(); emit({type: 'control_request', request_id: 'r', request: {subtype: 'can_use_tool', tool_name: "
                            + call + "}}); await answer(); result();");
            fingerprints.add(request.fingerprint());
            rig.answer(request, Rig.ALLOW);
            rig.ends(TurnStatus.COMPLETED);
        }

        assertThat(fingerprints.stream().map(fingerprints::indexOf)).containsExactly(0, 0, 2, 3, 3);
    }

    @Test
    void aRequestTooLargeToShowIsDeniedAndItsDiffIsBounded() {
        String reply = rig.turn("""
                init(); const input = {file_path: 'big.txt', content: 'line\\n'.repeat(400000)};
                block({type: 'tool_use', id: 't', name: 'Write', input});
                emit({type: 'control_request', request_id: 'r', request: {subtype: 'can_use_tool', tool_name: 'Write', input}});
                say((await answer()).response.response.behavior); result();""");

        assertThat(reply).isEqualTo("deny");
        assertThat(seen.events(RuntimeEvent.RequestOpened.class)).isEmpty();
        assertThat(seen.items(ItemKind.NOTICE).getFirst().detail().notice().code())
                .isEqualTo("request_too_large");
        assertThat(seen.items(ItemKind.TOOL)
                        .getFirst()
                        .detail()
                        .tool()
                        .changes()
                        .getFirst()
                        .diff())
                .hasSizeLessThan(300_000)
                .endsWith("more lines left out\n");
    }

    @Test
    void aSecretSplitOverDeltasIsHiddenAlsoWhenTheTurnBreaksOffInsideIt() {
        rig.send("""
                init(); begin(); for (const letter of `Use ${process.env.API_KEY} or ${process.env.API_KEY.slice(0, -1)}`) delta(letter);""");
        rig.until(() -> seen.reply().equals("Use [redacted] or"));
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);

        assertThat(seen.reply()).isEqualTo("Use [redacted] or [redacted]");
    }

    @Test
    void aFinishedBlockOverridesItsDeltasAndIsNeverCut() {
        rig.turn("init(); begin(); delta('draft'); say('a' + '😀'.repeat(5000000)); result();");

        assertThat(seen.reply().equals("a" + "😀".repeat(5_000_000))).isTrue();
    }

    @Test
    void streamedOutputIsCutAsItComes() {
        speak(HarnessKind.CODEX);
        rig.turn("""
                const item = {type: 'commandExecution', id: 'c', command: 'count'}; notify('item/started', {item});
                for (let i = 0; i < 50000; i++) notify('item/commandExecution/outputDelta', {itemId: 'c', delta: `line ${i}\\n`});
                notify('item/completed', {item});""" + CODEX_DONE);

        Item tool = seen.items(ItemKind.TOOL).getFirst();
        assertThat(tool.text())
                .startsWith("line 0\n")
                .contains("bytes left out")
                .endsWith("line 49999\n");
        assertThat(tool.detail().tool().outputCut()).isTrue();
        assertThat(seen.events(TextStreamed.class).stream()
                        .mapToInt(piece -> piece.text().length())
                        .sum())
                .isBetween(60_000, 65_536);
    }

    @Test
    void withoutTheBrokerTheCliIsHeldBackAndNothingIsLost() {
        rig.broker = new CompletableFuture<>();
        rig.send("""
                const fs = await import('node:fs'); init(); begin(); fs.writeFileSync('began', '');
                for (let i = 0; i < 12000; i++) delta('x'.repeat(1000));
                await new Promise((written) => process.stdout.write('\\n', written));
                fs.writeFileSync('written', ''); result();""");
        rig.until(() -> Files.exists(rig.folder.resolve("began")));
        await().during(Duration.ofSeconds(1)).until(() -> !Files.exists(rig.folder.resolve("written")));
        rig.broker.complete(null);
        rig.ends(TurnStatus.COMPLETED);

        assertThat(seen.reply().length()).isEqualTo(12_000_000);
    }

    @Test
    void aMessageWaitsForATurnThatTheHarnessBegan() {
        rig.turn("""
                init(); result(); init();
                emit({type: 'control_request', request_id: 'r', request: {subtype: 'can_use_tool', tool_name: 'Post', input: {}}});
                await answer(); result({origin: {kind: 'task-notification'}});""");
        rig.until(() -> !seen.requests().isEmpty());
        rig.send("init(); result();");
        rig.answer(rig.asked(), Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);

        assertThat(seen.events(TurnEnded.class))
                .extracting(TurnEnded::turn)
                .containsExactly(1L, RuntimeEvent.UNPROMPTED, 2L);
    }

    @Test
    void theResultOfATurnThatCrossedThePromptDoesNotEndThePromptsTurn() {
        rig.send(
                "init(); result({origin: {kind: 'task-notification'}}); init(); result({is_error: true, result: 'the real one'});");

        rig.ends(TurnStatus.FAILED);
    }

    @Test
    void aFirstTurnThatDiesBeforeAnythingIsStoredLeavesNothingToResume() {
        rig.fails("init(); setTimeout(() => process.exit(1), 100);", "harness_exited");

        assertThat(seen.events(SessionNamed.class)).isEmpty();
        assertThat(rig.turn("init(); say(process.argv.join(' ')); result();")).doesNotContain("--resume");
    }

    @Test
    void toDoListsAreShownInEitherOfClaudesForms() {
        rig.turn("""
                init();
                const call = (id, name, input, tool_use_result) => {
                  block({type: 'tool_use', id, name, input});
                  emit({type: 'user', message: {content: [{type: 'tool_result', tool_use_id: id}]}, tool_use_result});
                };
                call('a', 'TodoWrite', {todos: [{content: 'Read', status: 'completed'}]});
                call('b', 'TaskCreate', {subject: 'Write'}, {task: {id: '1'}});
                call('c', 'TaskUpdate', {taskId: '1', status: 'in_progress'}); result();""");

        assertThat(seen.items(ItemKind.TODOS))
                .flatExtracting(item -> item.detail().todos())
                .containsExactly(
                        new Todo("Read", TodoStatus.COMPLETED),
                        new Todo("Write", TodoStatus.PENDING),
                        new Todo("Write", TodoStatus.IN_PROGRESS));
    }

    @Test
    void acpThoughtsPlansAndDiffsAreShownAndASessionThatCannotBeLoadedFails() {
        speak(HarnessKind.ACP);
        rig.turn("""
                update({sessionUpdate: 'agent_thought_chunk', content: {type: 'text', text: 'hmm'}});
                update({sessionUpdate: 'plan', entries: [{content: 'Read', status: 'pending'}]});
                update({sessionUpdate: 'tool_call', toolCallId: '1', kind: 'edit', content: [{type: 'diff', path: '/a', oldText: 'x', newText: 'y'}]});
                update({sessionUpdate: 'tool_call_update', toolCallId: '1', status: 'completed'});
                emit({id, result: {stopReason: 'end_turn'}});""");

        assertThat(seen.items())
                .extracting(Item::kind)
                .containsExactly(ItemKind.REASONING, ItemKind.TODOS, ItemKind.TOOL);
        assertThat(seen.items().getLast().detail().tool().changes())
                .containsExactly(new FileChange("/a", FileChangeKind.UPDATE, "@@ -1,1 +1,1 @@\n-x\n+y\n"));
        rig.closeRuntime();
        rig.fails("", "resume_failed");
    }

    @Test
    void aPromptThatIsNeverConfirmedMayHaveBeenActedOn() {
        rig.fails("process.exit(1)", "harness_exited");
        rig.send("say('at work')");
        rig.until(() -> seen.reply().equals("at work"));
        rig.stop();
        rig.ends(TurnStatus.INTERRUPTED);

        assertThat(seen.events(RuntimeEvent.PromptDelivered.class)).isEmpty();
        assertThat(seen.events(TurnEnded.class))
                .extracting(TurnEnded::promptWritten)
                .containsExactly(true, true);
    }

    @Test
    void aWriteOverAFileThatIsTooLargeToShowSaysThatItReplacesIt() throws Exception {
        Files.writeString(rig.folder.resolve("big.csv"), "a,b\n".repeat(600_000));
        ApprovalRequest write = rig.ask("""
                init(); emit({type: 'control_request', request_id: 'r',
                  request: {subtype: 'can_use_tool', tool_name: 'Write', input: {file_path: 'big.csv', content: 'x'}}});""");

        FileChange change = write.arguments().changes().getFirst();
        assertThat(change.kind()).isEqualTo(FileChangeKind.UPDATE);
        assertThat(change.diff())
                .startsWith("@@")
                .contains("\n\\ Replaces the whole file")
                .endsWith("\n+x\n");
    }

    @Test
    void leavingFullModeReachesATurnThatTheCliBeginsItself() throws Exception {
        rig.mode(PermissionMode.FULL);
        rig.turn("""
                init(); result();
                const {existsSync} = await import('node:fs');
                while (!existsSync('go')) await new Promise(done => setTimeout(done, 20));
                init(); emit({type: 'control_request', request_id: 'r',
                  request: {subtype: 'can_use_tool', tool_name: 'Bash', input: {command: 'touch x'}}});""");
        rig.narrow(PermissionMode.ASK);
        Files.createFile(rig.folder.resolve("go"));
        rig.until(() -> !seen.requests().isEmpty());

        assertThat(seen.requests()).extracting(ApprovalRequest::title).containsExactly("Run touch x");
    }
}
