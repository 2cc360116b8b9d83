package dev.wardroom.runner.harness;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streamed text of a protocol that gives it no id: a run of one kind is one item. */
public final class Chunks {
    private final Consumer<HarnessEvent> events;
    private @Nullable Item open;
    private long count;

    public Chunks(Consumer<HarnessEvent> events) {
        this.events = events;
    }

    public void append(ItemKind kind, String text) {
        if (text.isEmpty()) {
            return;
        }
        if (open == null || open.kind() != kind) {
            complete();
            count++;
            open = Item.of("message-" + count, kind, ItemStatus.RUNNING);
            events.accept(new HarnessEvent.ItemChanged(open));
        }
        events.accept(new HarnessEvent.TextAdded(open.id(), text));
    }

    public boolean isIn(ItemKind kind) {
        return open != null && open.kind() == kind;
    }

    public void complete() {
        if (open != null) {
            events.accept(new HarnessEvent.ItemChanged(open.withStatus(ItemStatus.COMPLETED)));
            open = null;
        }
    }

    /** Leaves the open item for the turn's end to mark as interrupted. */
    public void abandon() {
        open = null;
    }
}
