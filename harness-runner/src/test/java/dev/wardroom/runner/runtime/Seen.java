package dev.wardroom.runner.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Topic;
import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Notice;
import dev.wardroom.contracts.chat.NoticeLevel;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.ChatOutput;
import dev.wardroom.contracts.runner.RunnerReport;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.contracts.runner.RuntimeEvent.ItemUpdated;
import dev.wardroom.contracts.runner.RuntimeEvent.RequestOpened;
import dev.wardroom.contracts.runner.RuntimeEvent.RequestWithdrawn;
import dev.wardroom.contracts.runner.RuntimeEvent.TextStreamed;
import dev.wardroom.contracts.runner.RuntimeEvent.TurnEnded;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.text.BoundedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** One chat as session-service would know it from the reports, and every way in which they broke the protocol. */
final class Seen {
    final List<String> faults = new CopyOnWriteArrayList<>();
    private final List<RuntimeEvent> events = new ArrayList<>();
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Map<String, StringBuilder> texts = new HashMap<>();
    private final Map<UUID, ApprovalRequest> requests = new LinkedHashMap<>();
    private final Map<Long, TurnStatus> endings = new HashMap<>();
    private long lastOutput;

    synchronized void apply(RunnerReport report) {
        expect(Json.bytes(report).length < Topic.MAX_RECORD_BYTES, "a report is too large for a record");
        for (ChatOutput output : report.outputs()) {
            lastOutput++;
            expect(output.number() == lastOutput, "an output is out of order");
            output.events().forEach(this::apply);
        }
        if (report.heartbeat() != null) {
            report.heartbeat()
                    .chats()
                    .forEach(chat -> expect(chat.lastOutput() == lastOutput, "a heartbeat is out of step"));
        }
    }

    private void apply(RuntimeEvent event) {
        events.add(event);
        switch (event) {
            case ItemUpdated(Item item) -> {
                items.put(item.id(), item);
                texts.compute(
                        item.id(),
                        (_, old) -> item.text() == null && old != null
                                ? old
                                : new StringBuilder(requireNonNullElse(item.text(), "")));
            }
            case TextStreamed(String id, String text) -> {
                expect(
                        items.containsKey(id) && items.get(id).status() == ItemStatus.RUNNING,
                        "text for an item that is not running");
                expect(UTF_8.newEncoder().canEncode(text), "text with half a surrogate pair");
                texts.computeIfAbsent(id, _ -> new StringBuilder()).append(text);
            }
            case RequestOpened(ApprovalRequest request) -> requests.put(request.id(), request);
            case RequestWithdrawn(UUID id) -> requests.remove(id);
            case TurnEnded(long turn, TurnStatus status, boolean _, String _) ->
                expect(endings.put(turn, status) == null || turn == RuntimeEvent.UNPROMPTED, "a turn ended twice");
            default -> {}
        }
    }

    private void expect(boolean condition, String fault) {
        if (!condition) {
            faults.add(fault);
        }
    }

    synchronized <T extends RuntimeEvent> List<T> events(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    synchronized List<Item> items() {
        return items.values().stream()
                .map(item -> item.withText(texts.get(item.id()).toString()))
                .toList();
    }

    List<Item> items(ItemKind kind) {
        return items().stream().filter(item -> item.kind() == kind).toList();
    }

    String reply() {
        List<Item> replies = items(ItemKind.ASSISTANT);
        return replies.isEmpty() ? "" : replies.getLast().text().strip();
    }

    List<String> errorCodes() {
        return items(ItemKind.NOTICE).stream()
                .map(item -> item.detail().notice())
                .filter(notice -> notice.level() == NoticeLevel.ERROR)
                .map(Notice::code)
                .toList();
    }

    synchronized List<ApprovalRequest> requests() {
        return List.copyOf(requests.values());
    }

    synchronized void answered(UUID id) {
        requests.remove(id);
    }

    synchronized TurnStatus ending(long turn) {
        return endings.get(turn);
    }

    @Override
    public synchronized String toString() {
        return BoundedText.cut(Json.write(events), 6000);
    }
}
