package dev.wardroom.session;

import static dev.wardroom.contracts.chat.ItemStatus.COMPLETED;
import static dev.wardroom.contracts.chat.ItemStatus.RUNNING;
import static dev.wardroom.session.World.api;
import static dev.wardroom.session.World.assertProblem;
import static dev.wardroom.session.World.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wardroom.contracts.Topic;
import dev.wardroom.contracts.chat.CatchUp;
import dev.wardroom.contracts.chat.ChatEvent;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.runner.ChatOutput;
import dev.wardroom.contracts.runner.RunnerReport;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.contracts.runner.RuntimeEvent.ItemUpdated;
import dev.wardroom.contracts.runner.RuntimeEvent.TextStreamed;
import dev.wardroom.platform.json.Json;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.transcript.ItemPage;
import dev.wardroom.testkit.TopicProbe;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TranscriptTest extends ServiceTest {
    @Inject
    SessionDatabase database;

    @Test
    void whatIsPublishedIsWhatCatchUpAndThePageHoldWhateverTheBatches() {
        var random = new Random(7);
        var chat = world.chat();
        for (int batch = 0; batch < 60; batch++) {
            var events = new ArrayList<RuntimeEvent>();
            for (int i = random.nextInt(8); i >= 0; i--) {
                String id = "item" + random.nextInt(6);
                events.add(
                        switch (random.nextInt(8)) {
                            case 0, 1 -> reply(id, RUNNING);
                            case 2 -> reply(id, COMPLETED);
                            case 3 ->
                                new ItemUpdated(
                                        Item.of(id, ItemKind.ASSISTANT, RUNNING).withText("whole" + batch));
                            default ->
                                new TextStreamed(
                                        id,
                                        List.of("a ", "文", "😀", "\0", "\uD83D", "'\\\"{,}\n", "NULL")
                                                .get(random.nextInt(7)));
                        });
            }
            var report = chat.next(events.toArray(RuntimeEvent[]::new));
            world.report(report);
            if (random.nextBoolean()) {
                world.report(report);
            }
        }
        world.heartbeat(chat.activity(0, false));

        var page = chat.page("");
        var events = chat.after(0).events();
        await().untilAsserted(() -> assertThat(chat.published()).containsExactlyElementsOf(events));
        assertThat(events)
                .extracting(ChatEvent::seq)
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, page.seq()).boxed().toList());
        assertThat(page.items()).hasSize(6).containsExactlyElementsOf(fold(events));
    }

    private static Collection<Item> fold(List<ChatEvent> events) {
        var items = new LinkedHashMap<String, Item>();
        for (var event : events) {
            if (event instanceof ChatEvent.ItemChanged(long _, Item item)) {
                items.merge(
                        item.id(), item, (old, update) -> update.text() == null ? update.withText(old.text()) : update);
            } else if (event instanceof ChatEvent.TextAppended(long _, String id, String text)) {
                items.compute(id, (_, item) -> item.withText(item.text() + text));
            }
        }
        return items.values();
    }

    @Test
    void aReportThatArrivesTwiceIsAppliedOnce() {
        var chat = world.chat();
        chat.emit(reply("a", RUNNING));
        var report = chat.next(new TextStreamed("a", "once "));
        world.report(report);
        world.report(report);
        chat.emit(new TextStreamed("a", "end"));
        await().untilAsserted(() -> assertThat(chat.item("a").text()).isEqualTo("once end"));
    }

    @Test
    void anUndecodableRecordIsSetAsideAndItsNeighboursAreKept() {
        var letters = new TopicProbe<>(world.broker, new Topic<>(Topic.DEAD_LETTERS, String.class));
        var chat = world.chat();
        world.broker
                .send(Topic.RUNTIME_EVENTS.name(), World.RUNNER, Json.bytes("not a report"))
                .join();
        chat.emit(reply("a", COMPLETED));
        assertThat(letters.first(_ -> true)).isEqualTo("not a report");
        assertThat(chat.items()).extracting(Item::id).containsExactly("a");
    }

    @Test
    void lostOutputIsSaidToBeLost() {
        var chat = world.chat();
        chat.next(reply("lost", COMPLETED));
        chat.emit(reply("a", COMPLETED));
        assertThat(chat.items().getFirst().detail().notice().code()).isEqualTo("output_lost");
    }

    @Test
    void pagesRunFromTheNewestToTheOldestWithoutGaps() {
        var chat = world.chat();
        assertThat(chat.page("")).isEqualTo(new ItemPage(List.of(), List.of(), null, null, 0));
        chat.emit(IntStream.range(0, 6).mapToObj(i -> reply("i" + i, COMPLETED)).toArray(RuntimeEvent[]::new));

        var newest = chat.page("?limit=3");
        var oldest = chat.page("?limit=3&before=" + newest.next());
        assertThat(newest.items()).extracting(Item::id).containsExactly("i3", "i4", "i5");
        assertThat(oldest.items()).extracting(Item::id).containsExactly("i0", "i1", "i2");
        assertThat(oldest.next()).isNull();
        assertProblem(api().get(chat.path + "/items?limit=501"), 400, "limit must be from 1 to 500");
        assertProblem(api().get(chat.path + "/items?before=soon"), 400, "before");

        var middle = chat.page("?limit=3&around=i2");
        assertThat(middle.items()).extracting(Item::id).containsExactly("i1", "i2", "i3");
        assertThat(chat.page("?before=" + middle.next()).items())
                .extracting(Item::id)
                .containsExactly("i0");
        var rest = chat.page("?limit=3&after=" + middle.newer());
        assertThat(rest.items()).extracting(Item::id).containsExactly("i4", "i5");
        assertThat(rest.newer()).isNull();
        assertProblem(api().get(chat.path + "/items?around=none"), 404, "item");
        assertProblem(api().get(chat.path + "/items?around=i2&after=1"), 400, "only one");
    }

    @Test
    void aPageOfHugeItemsEndsEarlyAndLeadsToTheRest() {
        var chat = world.chat();
        for (String id : List.of("a", "b", "c")) {
            chat.emit(new ItemUpdated(Item.of(id, ItemKind.ASSISTANT, COMPLETED).withText("x".repeat(9 << 20))));
        }
        var page = chat.page("");
        assertThat(page.items()).extracting(Item::id).containsExactly("b", "c");
        assertThat(chat.page("?before=" + page.next()).items())
                .extracting(Item::id)
                .containsExactly("a");
        assertThat(chat.page("?around=a").items()).extracting(Item::id).containsExactly("a");
    }

    @Test
    void aPointThatTheJournalDoesNotHoldIsAReset() {
        var chat = world.chat();
        chat.emit(reply("a", RUNNING), new TextStreamed("a", "one "));
        chat.emit(new TextStreamed("a", "two"));
        assertThat(chat.after(1).events()).extracting(ChatEvent::seq).containsExactly(2L, 3L);

        database.write(db -> db.execute("delete from journal where chat_id = ? and last_seq = 2", chat.id));
        assertThat(chat.after(1).reset()).isTrue();
        assertThat(chat.after(2).events()).hasSize(1);
        assertThat(chat.after(3)).isEqualTo(new CatchUp(List.of(), 3, false));
        assertThat(chat.after(4).reset()).isTrue();
        assertThat(chat.item("a").text()).isEqualTo("one two");
    }

    @Test
    void aRunnerCannotRewriteAPersonsMessageOrAnotherRunnersChat() {
        var chat = world.chat();
        var message = chat.send("mine");
        world.report(new RunnerReport(
                "other", world.epoch, List.of(new ChatOutput(chat.id, 1, List.of(reply("foreign", COMPLETED)))), null));
        chat.emit(
                new ItemUpdated(Item.of(message.toString(), ItemKind.ASSISTANT, COMPLETED)
                        .withText("forged")),
                reply("a", COMPLETED));
        assertThat(chat.items()).extracting(Item::text).containsExactly("mine", "");
    }
}
