package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.runner.RunnerCommand;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded walks over send, approve, background work and crash, with retirements thrown in at any moment. */
class RetirementRaceTest extends RigTest {
    private static final int STEPS = 36;

    private static final String ASK = """
            emit({type: "control_request", request_id: "r", request: {subtype: "can_use_tool", tool_name: "Bash", input: {command: "x"}}});
            await answer();""";

    private final List<String> sent = new ArrayList<>();
    private String mark;
    private String jobMark;

    @BeforeEach
    void useThePuppet() throws URISyntaxException {
        mark = "cli-" + rig.chatId;
        jobMark = "job-" + rig.chatId;
        String puppet = Path.of(getClass().getResource("/puppet.mjs").toURI()).toString();
        rig.agent = new AgentCommand(HarnessKind.CLAUDE, List.of("node", puppet, mark), Map.of(), List.of());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void noMessageIsLostOrRunTwiceAndNoWorkIsKilled(long seed) throws IOException {
        Random random = new Random(seed);
        boolean working = false;
        int crashes = 0;
        for (int step = 0; step < STEPS; step++) {
            // On a busy machine the message can win every race, so some retirements are left to finish.
            if (step % 4 == 1 && !working) {
                rig.until(() -> {
                    rig.retire();
                    return seen.events(RuntimeEvent.RuntimeExited.class).size() == rig.launches();
                });
            }
            maybeRetire(random);
            switch (random.nextInt(8)) {
                case 0, 1 -> {
                    send(ASK);
                    ApprovalRequest request = rig.asked();
                    rig.retire();
                    if (random.nextInt(3) == 0) {
                        Tools.running(mark).forEach(ProcessHandle::destroyForcibly);
                        rig.ends(TurnStatus.FAILED);
                        rig.untilDormant();
                        working = false;
                        crashes++;
                        continue;
                    }
                    maybeRetire(random);
                    rig.answer(request, Rig.ALLOW);
                }
                case 2 -> {
                    if (working) {
                        Tools.running(jobMark).forEach(ProcessHandle::destroyForcibly);
                    }
                    send(working ? "" : startJob());
                    working = !working;
                }
                default -> send("await new Promise((done) => setTimeout(done, " + random.nextInt(20) + "));");
            }
            maybeRetire(random);
            rig.ends(TurnStatus.COMPLETED);
            assertThat(Tools.running(mark)).as("CLIs after step %d", step).hasSizeLessThanOrEqualTo(1);
            if (working) {
                assertThat(Tools.running(jobMark))
                        .as("the job after step %d", step)
                        .hasSize(1);
            }
        }

        assertThat(Files.readAllLines(rig.folder.resolve("ran"))).isEqualTo(sent);
        rig.closeRuntime();
        int retirements = seen.events(RuntimeEvent.RuntimeRetired.class).size();
        assertThat(retirements).isPositive();
        assertThat(crashes).isPositive();
        assertThat(rig.launches()).isLessThanOrEqualTo(1 + retirements + crashes);
    }

    @Test
    void aRuntimeThatHasWorkedSinceTheDecisionOrCannotBeResumedStays() {
        rig.turn("result({session_id: ''})");
        rig.keptAliveBy(Pin.NOT_RESUMABLE);
        rig.retire();
        send("");
        rig.ends(TurnStatus.COMPLETED);
        rig.keptAliveBy();
        rig.runtimes.accept(new RunnerCommand.RetireRuntime(rig.chatId, 60_000));
        send("");
        rig.ends(TurnStatus.COMPLETED);

        assertThat(rig.launches()).isEqualTo(1);
    }

    @Test
    void aCodexSubagentOutlastsAFailedTurn() {
        rig.agent = new AgentCommand(HarnessKind.CODEX, rig.agent.command(), Map.of(), List.of());
        rig.fails("""
                notify("item/completed", {item: {type: "userMessage"}});
                notify("turn/started", {threadId: "child", turn: {}});
                notify("turn/completed", {turn: {status: "failed", error: {message: "no"}}});""", "turn_failed");
        rig.keptAliveBy(Pin.SUBAGENT);

        rig.turn("""
                notify("turn/completed", {threadId: "child", turn: {status: "completed"}});
                notify("turn/completed", {turn: {status: "completed"}});""");
        rig.keptAliveBy();
    }

    @Test
    void aRetirementKeepsAPersonsAnswerAboutTheProjectAndAsksARuleAgain() throws IOException {
        Files.writeString(rig.folder.resolve(".mcp.json"), "{\"mcpServers\": {\"x\": {\"command\": \"true\"}}}");
        for (Decision decision : List.of(new Decision(true, "Owner", true, null, List.of()), Rig.ALLOW)) {
            send("");
            rig.answer(rig.asked(), decision);
            rig.ends(TurnStatus.COMPLETED);
            rig.retire();
            rig.untilDormant();
        }
        send("");
        rig.ends(TurnStatus.COMPLETED);

        assertThat(seen.events(RuntimeEvent.RequestOpened.class)).hasSize(2);
    }

    /** The tool returns at once, so only the process tells of the work. */
    private String startJob() {
        return """
                block({type: "tool_use", id: "t%d", name: "Bash", input: {command: "job &"}});
                (await import("node:child_process")).spawn("node", ["-e", "setInterval(() => {}, 1000)", "%s"], {detached: true, stdio: "ignore"});
                emit({type: "user", message: {content: [{type: "tool_result", tool_use_id: "t%1$d", content: ""}]}});""".formatted(rig.turn, jobMark);
    }

    private void send(String work) {
        sent.add("message " + sent.size());
        rig.send("init(); (await import('node:fs')).appendFileSync('ran', '%s\\n'); %s result({});"
                .formatted(sent.getLast(), work));
    }

    /** The pause puts what follows before the runner's last look, within it, or amid the ending of the processes. */
    private void maybeRetire(Random random) {
        if (random.nextBoolean()) {
            rig.retire();
            LockSupport.parkNanos(random.nextLong(40_000_000));
        }
    }
}
