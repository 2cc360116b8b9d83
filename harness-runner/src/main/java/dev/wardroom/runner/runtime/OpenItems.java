package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Pin;
import dev.wardroom.contracts.runner.RuntimeEvent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The items of one runtime that are still running. */
final class OpenItems {
    private final Presenter presenter;
    private final Consumer<RuntimeEvent> events;
    private final Map<String, ShownItem> items = new LinkedHashMap<>();

    OpenItems(Presenter presenter, Consumer<RuntimeEvent> events) {
        this.presenter = presenter;
        this.events = events;
    }

    void update(Item item) {
        Item frame = presenter.frame(item);
        items.computeIfAbsent(item.id(), _ -> new ShownItem(frame, presenter, events))
                .update(frame, item.text());
        if (item.status() != ItemStatus.RUNNING) {
            items.remove(item.id());
        }
    }

    void append(String id, String text) {
        ShownItem item = items.get(id);
        if (item != null) {
            item.append(text);
        }
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    /** Once the turn is over, what still runs is work in the background. */
    Stream<Pin> pins() {
        return items.values().stream()
                .map(ShownItem::item)
                .map(item -> item.kind() == ItemKind.SUBAGENT || item.parentId() != null
                        ? Pin.SUBAGENT
                        : Pin.BACKGROUND_JOB);
    }

    /** After a completed turn, commands and subagents may go on in the background. The agent's own words do not. */
    void completeWords() {
        close(
                shown -> shown.isWords()
                        && shown.item().kind() != ItemKind.SUBAGENT
                        && shown.item().parentId() == null,
                ItemStatus.COMPLETED);
    }

    void interruptAll() {
        close(_ -> true, ItemStatus.INTERRUPTED);
    }

    private void close(Predicate<ShownItem> which, ItemStatus status) {
        items.values().stream()
                .filter(which)
                .forEach(shown -> shown.update(shown.item().withStatus(status), null));
        items.values().removeIf(which);
    }
}
