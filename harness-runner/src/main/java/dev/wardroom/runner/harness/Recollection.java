package dev.wardroom.runner.harness;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the items that an adapter's translator makes of a stored session, each in its last state. */
public final class Recollection implements Consumer<HarnessEvent> {
    private final Map<String, Item> items = new LinkedHashMap<>();
    private @Nullable Instant time;

    /** The time of the items that follow, if it is known. */
    public void at(@Nullable Instant time) {
        this.time = time;
    }

    public void said(String id, String text) {
        accept(new HarnessEvent.ItemChanged(
                Item.of(id, ItemKind.USER, ItemStatus.COMPLETED).withText(text)));
    }

    @Override
    public void accept(HarnessEvent event) {
        if (event instanceof HarnessEvent.ItemChanged(Item item)) {
            items.merge(
                    item.id(),
                    item.withCreatedAt(time),
                    (old, next) -> next.withCreatedAt(old.createdAt())
                            .withText(next.text() == null ? old.text() : next.text()));
        }
    }

    public List<Item> items() {
        return List.copyOf(items.values());
    }
}
