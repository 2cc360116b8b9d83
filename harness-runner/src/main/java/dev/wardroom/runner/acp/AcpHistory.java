package dev.wardroom.runner.acp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.runner.harness.HarnessEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a session's replay into finished items. */
final class AcpHistory {
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Map<String, StringBuilder> streamed = new HashMap<>();
    private final AcpUpdates updates = new AcpUpdates(this::keep);

    void apply(JsonNode update) {
        boolean _ = updates.apply(update);
    }

    List<Item> finish() {
        updates.endTurn(true);
        streamed.forEach((id, text) -> items.computeIfPresent(id, (_, item) -> item.withText(text.toString())));
        return List.copyOf(items.values());
    }

    private void keep(HarnessEvent event) {
        if (event instanceof HarnessEvent.ItemChanged(Item item)) {
            items.put(item.id(), item);
        } else if (event instanceof HarnessEvent.TextAdded(String id, String text)) {
            streamed.computeIfAbsent(id, _ -> new StringBuilder()).append(text);
        }
    }
}
