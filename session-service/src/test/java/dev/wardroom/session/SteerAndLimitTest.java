package dev.wardroom.session;

import static dev.wardroom.session.World.api;
import static dev.wardroom.session.World.assertProblem;
import static dev.wardroom.session.World.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.Delivery;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Notice;
import dev.wardroom.contracts.chat.NoticeLevel;
import dev.wardroom.contracts.chat.ToolCall;
import dev.wardroom.contracts.chat.ToolCategory;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.chat.Usage;
import dev.wardroom.contracts.runner.RunnerCommand.Steer;
import dev.wardroom.contracts.runner.RunnerCommand.StopTurn;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.contracts.runner.RuntimeEvent.Steered;
import dev.wardroom.contracts.runner.RuntimeEvent.TurnEnded;
import dev.wardroom.contracts.spend.Cap;
import dev.wardroom.contracts.spend.Cap.CapPeriod;
import dev.wardroom.contracts.spend.Cap.CapUnit;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.json.Json;
import dev.wardroom.session.chat.Chat;
import dev.wardroom.testkit.Tokens;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class SteerAndLimitTest extends ServiceTest {
    private List<Steer> steers(World.TestChat chat) {
        return world.sent(Steer.class).stream()
                .filter(steer -> steer.chatId().equals(chat.id))
                .toList();
    }

    private UUID steer(World.TestChat chat, UUID messageId) {
        int before = steers(chat).size();
        read(api().post(chat.path + "/queue/" + messageId + "/steer"), 202, Chat.class);
        await().until(() -> steers(chat).size() > before);
        return steers(chat).getLast().attempt();
    }

    private static void hitLimit(World.TestChat chat, long turn, Instant reset) {
        chat.emit(
                new RuntimeEvent.ItemUpdated(
                        Item.notice(new Notice(NoticeLevel.ERROR, "rate_limited", reset), "Limit")),
                new TurnEnded(turn, TurnStatus.FAILED, true, "rate_limited"));
    }

    @Test
    void aSteeredMessageJoinsTheTurnOnceHoweverOftenItIsOfferedOrAnswered() {
        var chat = world.chat();
        chat.send("first");
        var message = chat.send("aside");
        var attempt = steer(chat, message);
        assertProblem(api().delete(chat.path + "/queue/" + message), 409, "already been sent");
        IntStream.range(0, 5).forEach(_ -> world.heartbeat(chat.activity(1, true)));
        assertThat(steers(chat)).hasSize(2).extracting(Steer::attempt).containsOnly(attempt);

        chat.emit(
                new Steered(attempt, Delivery.DELIVERED),
                new Steered(attempt, Delivery.DELIVERED),
                new TurnEnded(1, TurnStatus.COMPLETED));

        assertThat(chat.items()).extracting(Item::text).containsExactly("first", "aside");
        assertThat(chat.state().queued()).isZero();
        assertThat(chat.turns()).containsExactly(TurnStatus.STARTED, TurnStatus.COMPLETED);
    }

    @Test
    void aMessageThatTheTurnDidNotTakeRunsNextButNotBeforeThatIsKnown() {
        var chat = world.chat();
        chat.send("first");
        chat.send("waiting");
        var attempt = steer(chat, chat.send("aside"));
        chat.emit(new TurnEnded(1, TurnStatus.COMPLETED));
        assertThat(chat.state().queued()).isEqualTo(2);

        chat.emit(new Steered(attempt, Delivery.UNDELIVERED));

        assertThat(chat.started(2).text()).isEqualTo("aside");
    }

    /** A running turn in a chat that may use 100 tokens. */
    private World.TestChat budgeted(String by) {
        var chat = world.chat();
        if (by.equals("goal")) {
            api().body(Map.of("objective", "Count", "tokenBudget", 100))
                    .put(chat.path + "/goal")
                    .then()
                    .statusCode(200);
        } else {
            var cap = new Cap(chat.id, "Cap", chat.projectId, null, null, CapPeriod.MONTH, CapUnit.TOKENS, 100, "UTC");
            Tokens.given(Claims.itself(Service.COLLECTOR, Service.SESSION))
                    .body(Json.write(List.of(cap)))
                    .post("/spend/caps")
                    .then()
                    .statusCode(204);
            chat.send("first");
        }
        return chat;
    }

    /** With a reply, since usage alone is no event to wait for. */
    private static RuntimeEvent[] used(long tokens) {
        return new RuntimeEvent[] {
            new RuntimeEvent.UsageReported(new Usage(null, null, null, tokens)),
            World.reply("reply-" + tokens, ItemStatus.COMPLETED)
        };
    }

    /** The heartbeat's answer follows every earlier command. */
    private boolean wasStopped(World.TestChat chat) {
        world.heartbeat(chat.activity(1, true));
        return world.sent(StopTurn.class).contains(new StopTurn(chat.id, 1));
    }

    @Test
    void pastABudgetARunningTurnGoesOnButTakesNoMessage() {
        var chat = budgeted("cap");
        chat.emit(used(100));

        var state = read(api().post(chat.path + "/queue/" + chat.send("aside") + "/steer"), 202, Chat.class);

        assertThat(state.steering()).isEmpty();
        assertThat(wasStopped(chat)).isFalse();
        chat.emit(new TurnEnded(1, TurnStatus.COMPLETED));
        assertThat(chat.state().queued()).isOne();
        assertThat(chat.state().queueHeld()).isTrue();
        assertThat(steers(chat)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cap", "goal"})
    void aBudgetThatRunsOutWhileAMessageIsOnItsWayStopsTheTurnAndKeepsTheMessage(String by) {
        var chat = budgeted(by);
        var attempt = steer(chat, chat.send("aside"));
        chat.emit(used(99));
        assertThat(wasStopped(chat)).isFalse();

        chat.emit(used(1));

        assertThat(wasStopped(chat)).isTrue();
        chat.emit(new Steered(attempt, Delivery.UNDELIVERED), new TurnEnded(1, TurnStatus.INTERRUPTED));
        assertThat(chat.state().queued()).isOne();
        assertThat(chat.state().queueHeld()).isTrue();
        assertThat(chat.turns()).containsExactly(TurnStatus.STARTED, TurnStatus.INTERRUPTED);
    }

    @Test
    void afterACrashASteeredMessageReadsUnconfirmedAndIsNotSentAgain() {
        var chat = world.chat();
        chat.send("first");
        var message = chat.send("aside");
        steer(chat, message);

        world.restartRunner();

        assertThat(chat.item(message).detail().message().delivery()).isEqualTo(Delivery.UNCONFIRMED);
        assertThat(chat.state().status()).isEqualTo(Chat.ChatStatus.IDLE);
        assertThat(chat.starts()).hasSize(1);
    }

    @Test
    void aResumptionWaitsForItsTimeThroughARestartAndFiresOnceAheadOfTheQueue() {
        var chat = world.chat();
        chat.send("first");
        chat.send("waiting");
        assertProblem(api().put(chat.path + "/resumption"), 409, "not waiting for a limit");
        hitLimit(chat, 1, Instant.now().plusSeconds(3600));
        read(api().put(chat.path + "/resumption"), 200, Chat.class);
        world.restartRunner();
        assertThat(chat.state().queued()).isOne();

        chat.send("impatient");
        hitLimit(chat, 2, Instant.now().minusSeconds(1));
        world.heartbeat(chat.activity(2, false));
        world.heartbeat(chat.activity(3, true));

        assertThat(chat.started(3).text()).contains("Carry on");
        assertThat(chat.state().limit()).isNull();
        assertThat(chat.state().queued()).isOne();
    }

    @Test
    void aHandOffCarriesOnlyItsBriefAndCancelsTheResumption() {
        var chat = world.chat();
        read(api().body(Map.of("permissionMode", "full")).put(chat.path + "/settings"), 200, Chat.class);
        chat.send("Fix the tide table");
        var edit = new ToolCall(
                "Edit",
                ToolCategory.EDIT,
                null,
                List.of(new FileChange("tide.ts", FileChangeKind.UPDATE, "")),
                null,
                false);
        chat.emit(
                new RuntimeEvent.ItemUpdated(Item.of("t", ItemKind.TOOL, ItemStatus.COMPLETED)
                        .withText("OUTPUT")
                        .withDetail(ItemDetail.of(edit))),
                new RuntimeEvent.ItemUpdated(Item.of("a", ItemKind.ASSISTANT, ItemStatus.COMPLETED)
                        .withText("Half done" + "x".repeat(50_000))));
        hitLimit(chat, 1, Instant.now().plusSeconds(3600));
        read(api().put(chat.path + "/resumption"), 200, Chat.class);

        String brief = api().get(chat.path + "/brief").path("text");
        var handOff =
                Map.of("id", UUID.randomUUID(), "agentId", world.agent(Map.of()).id(), "brief", brief);
        var next = world.new TestChat(read(api().body(handOff).post(chat.path + "/hand-offs"), 201, Chat.class));
        Chat repeated = read(api().body(handOff).post(chat.path + "/hand-offs"), 201, Chat.class);

        assertThat(brief)
                .contains("> Fix the tide table", "- tide.ts", "> Half done")
                .doesNotContain("OUTPUT")
                .hasSizeLessThan(5000);
        assertThat(repeated.id()).isEqualTo(next.id);
        assertThat(repeated.queued()).isZero();
        assertThat(next.started(1).text()).isEqualTo(brief);
        assertThat(next.started(1).settings()).isEqualTo(ChatSettings.DEFAULT);
        assertThat(next.state().lineage().chatId()).isEqualTo(chat.id);
        assertThat(chat.state().limit().resumes()).isFalse();
    }
}
