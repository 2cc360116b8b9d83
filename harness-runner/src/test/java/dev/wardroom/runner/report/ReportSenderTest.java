package dev.wardroom.runner.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.ChatActivity;
import dev.wardroom.contracts.runner.ChatOutput;
import dev.wardroom.contracts.runner.RunnerReport;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.contracts.runner.RuntimeEvent.TextStreamed;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReportSenderTest {
    private final UUID chat = UUID.randomUUID();
    private final UUID other = UUID.randomUUID();
    private final ReportQueue queue = new ReportQueue();
    private final List<RunnerReport> attempts = new CopyOnWriteArrayList<>();

    private ReportSender started(int failures) {
        ReportSender sender = new ReportSender(
                new ReportSender.Identity("r", 7, "Runner", URI.create("http://127.0.0.1"), null), queue, report -> {
                    attempts.add(report);
                    return attempts.size() <= failures
                            ? CompletableFuture.failedFuture(new IOException("away"))
                            : CompletableFuture.completedFuture(null);
                });
        sender.start();
        return sender;
    }

    @Test
    void mergesEachChatsTextAndRepeatsAReportUntilTheBrokerHasIt() throws InterruptedException {
        queue.add(chat, new TextStreamed("a", "one "));
        queue.add(other, new TextStreamed("a", "else"));
        queue.add(chat, new TextStreamed("a", "two"));
        queue.add(chat, new TextStreamed("b", "three"));

        started(1).leave(Duration.ofSeconds(10));

        assertThat(attempts.get(1)).isEqualTo(attempts.getFirst());
        assertThat(attempts.getFirst().outputs())
                .containsExactly(
                        new ChatOutput(
                                chat, 1, List.of(new TextStreamed("a", "one two"), new TextStreamed("b", "three"))),
                        new ChatOutput(other, 1, List.of(new TextStreamed("a", "else"))));
    }

    @Test
    void aHeartbeatDoesNotRunAheadOfTheOutputAndTheLastOneSaysItIsLeaving() throws InterruptedException {
        queue.add(other, null, new Standing(1, false, false, List.of()));
        queue.forget(other);
        queue.add(chat, null, new Standing(1, true, true, List.of()));
        for (int piece = 0; piece < 3; piece++) {
            queue.add(chat, new TextStreamed("a", "x".repeat(ReportQueue.REPORT_WEIGHT * 2 / 3)));
        }
        queue.add(chat, new RuntimeEvent.TurnEnded(1, TurnStatus.INTERRUPTED), new Standing(1, false, true, List.of()));

        ReportSender sender = started(0);
        await().until(() -> !attempts.isEmpty());
        sender.leave(Duration.ofSeconds(10));

        assertThat(attempts.getFirst().heartbeat().chats())
                .containsExactly(new ChatActivity(chat, 1, 1, true, true, List.of()));
        assertThat(attempts.getLast().heartbeat().chats())
                .containsExactly(new ChatActivity(chat, 3, 1, false, true, List.of()));
        assertThat(attempts.getLast().heartbeat().leaving()).isTrue();
    }
}
