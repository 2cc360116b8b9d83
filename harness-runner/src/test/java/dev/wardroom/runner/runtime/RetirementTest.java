package dev.wardroom.runner.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What keeps the real CLIs alive, and what does not. */
class RetirementTest extends RigTest {
    private static final String WAIT = "until [ -e %s ]; do sleep 0.1; done";

    private Path mcpServer() throws IOException {
        return Files.writeString(rig.home.resolve("server.mjs"), """
                import { createInterface } from "node:readline";
                for await (const line of createInterface({ input: process.stdin })) {
                  const { id, params } = JSON.parse(line);
                  const serverInfo = { name: "idle", version: "1" };
                  const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo, tools: [] };
                  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
                }
                """);
    }

    /** The retirement is refused, and the pin goes when the work ends. */
    private void holdsUntil(String file, Pin pin) throws IOException {
        rig.keptAliveBy(pin);
        rig.retire();
        assertThat(rig.turn("SAY still here")).isEqualTo("still here");
        Files.createFile(rig.folder.resolve(file));
        rig.keptAliveBy();
        assertThat(rig.launches()).isEqualTo(1);
    }

    private void retiresAndResumes(Path server) {
        assertThat(Tools.running(server.toString())).isNotEmpty();
        RuntimeReading reading = rig.runtimes.read().getFirst();
        assertThat(reading.processes())
                .isNotEmpty()
                .noneMatch(process -> process.name().isEmpty());
        assertThat(reading.hostMemory().availableBytes())
                .isBetween(1L, reading.hostMemory().totalBytes());
        // A turn that the CLI begins at the end of its background work may come in between.
        rig.until(() -> {
            rig.retire();
            return !seen.events(RuntimeEvent.RuntimeRetired.class).isEmpty();
        });
        assertThat(Tools.running(server.toString())).isEmpty();
        assertThat(rig.runtimes.read()).isEmpty();
        assertThat(seen.events(RuntimeEvent.RuntimeRetired.class))
                .singleElement()
                .matches(retired -> retired.freedBytes() > 30_000_000);
        assertThat(rig.turn("RECALL")).contains("still here");
    }

    @Test
    void claudeCode() throws IOException {
        rig.agent = Tools.claude();
        Path server = mcpServer();
        Files.writeString(rig.folder.resolve(".mcp.json"), """
                {"mcpServers": {"idle": {"command": "node", "args": ["%s"]}}}""".formatted(server));
        rig.answer(rig.ask("SAY hello"), Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        rig.keptAliveBy();

        ApprovalRequest request = rig.ask("RUN (" + WAIT.formatted("a") + ") > /dev/null 2>&1 &");
        rig.keptAliveBy(Pin.TURN, Pin.APPROVAL);
        rig.retire();
        rig.answer(request, Rig.ALLOW);
        rig.ends(TurnStatus.COMPLETED);
        holdsUntil("a", Pin.UNKNOWN_PROCESS);

        rig.mode(PermissionMode.FULL);
        rig.turn("""
                CALL CronCreate {"cron":"0 0 29 * *","prompt":"SAY tick"}""");
        rig.keptAliveBy(Pin.TIMER);
        String job = seen.items(ItemKind.TOOL).getLast().text().replaceAll("(?s).*?\\b([0-9a-f]{8})\\b.*", "$1");
        rig.turn("CALL CronDelete {\"id\":\"" + job + "\"}");
        rig.keptAliveBy();
        rig.turn("""
                CALL ScheduleWakeup {"delaySeconds":600,"reason":"later","prompt":"SAY awake","noop":false}""");
        rig.keptAliveBy(Pin.TIMER);
        rig.turn("CALL ScheduleWakeup {\"stop\":true}");
        rig.keptAliveBy();

        rig.turn("CALL Bash {\"command\":\"" + WAIT.formatted("b") + "\",\"run_in_background\":true}");
        holdsUntil("b", Pin.BACKGROUND_JOB);
        rig.turn("""
                CALL Agent {"description":"child","prompt":"RUN %s","subagent_type":"general-purpose"}""".formatted(WAIT.formatted("c")));
        holdsUntil("c", Pin.SUBAGENT);

        // Back in Ask mode, where the project's server would need approving again.
        rig.mode(PermissionMode.ASK);
        retiresAndResumes(server);
    }

    @Test
    void codex() throws IOException {
        Path server = mcpServer();
        rig.agent =
                Tools.codex(rig.home, "mcp_servers.idle = { command = \"node\", args = [\"%s\"] }\n".formatted(server));
        rig.mode(PermissionMode.FULL);
        rig.turn("SAY hello");
        rig.keptAliveBy();

        rig.turn("CALL exec_command {\"cmd\":\"" + WAIT.formatted("a") + "\",\"yield_time_ms\":250}");
        holdsUntil("a", Pin.BACKGROUND_JOB);
        rig.turn("""
                CALL spawn_agent {"task_name":"child","message":"SAY ok","fork_turns":"none"}""");
        rig.until(() -> Tools.running(server.toString()).size() == 2);
        rig.keptAliveBy();

        retiresAndResumes(server);
    }
}
