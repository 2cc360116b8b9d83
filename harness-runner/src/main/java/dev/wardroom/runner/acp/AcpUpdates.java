package dev.wardroom.runner.acp;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Usage;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Session updates as items. Chunks have no id: a run of one kind is one item. */
final class AcpUpdates {
    private static final Set<String> ROUTINE = Set.of(
            "user_message_chunk",
            "available_commands_update",
            "current_mode_update",
            "config_option_update",
            "session_info_update");

    private final Consumer<HarnessEvent> events;
    /** The unfinished calls. An update carries only the fields that changed. */
    private final Map<String, ObjectNode> calls = new LinkedHashMap<>();

    private @Nullable Item message;
    private long messages;
    private int turns;

    AcpUpdates(Consumer<HarnessEvent> events) {
        this.events = events;
    }

    /** @return whether it was the agent's work, as opposed to news about the session */
    boolean apply(JsonNode update) {
        String kind = text(update, "sessionUpdate");
        switch (kind) {
            case "agent_message_chunk" -> append(ItemKind.ASSISTANT, update);
            case "agent_thought_chunk" -> append(ItemKind.REASONING, update);
            case "tool_call", "tool_call_update" -> mergeToolCall(update);
            case "plan" ->
                events.accept(HarnessEvent.todos(
                        "todos-" + turns, list(update.path("entries"), entry -> Frames.todo(entry, "content"))));
            case "usage_update" ->
                events.accept(new HarnessEvent.UsageSeen(
                        new Usage(optionalLong(update, "used"), optionalLong(update, "size"), null, null)));
            default -> {
                if (!ROUTINE.contains(kind)) {
                    events.accept(HarnessEvent.unrecognized(kind, update));
                }
                return false;
            }
        }
        return true;
    }

    /** @return all that is known of the call */
    JsonNode mergeToolCall(JsonNode update) {
        String id = text(update, "toolCallId");
        if (!calls.containsKey(id)) {
            endMessage();
        }
        ObjectNode call = calls.computeIfAbsent(id, _ -> Frames.object());
        call.setAll(Frames.pick(update, "title", "kind", "status", "content", "rawInput"));
        Item item = AcpTools.item(itemId(id), call);
        if (item.status() != ItemStatus.RUNNING) {
            calls.remove(id);
        }
        events.accept(new HarnessEvent.ItemChanged(item));
        return call;
    }

    /** Nothing outlives an ACP turn, and some agents say no more of a call that was denied. */
    void endTurn(boolean completed) {
        calls.forEach((id, call) -> events.accept(
                new HarnessEvent.ItemChanged(AcpTools.item(itemId(id), call).withStatus(ItemStatus.INTERRUPTED))));
        calls.clear();
        if (completed) {
            endMessage();
        }
        message = null;
        turns++;
    }

    /** Some agents number their calls anew in each turn. */
    private String itemId(String callId) {
        return "call-" + turns + "-" + callId;
    }

    private void append(ItemKind kind, JsonNode chunk) {
        if (message == null || message.kind() != kind) {
            endMessage();
            messages++;
            message = Item.of("message-" + messages, kind, ItemStatus.RUNNING);
            events.accept(new HarnessEvent.ItemChanged(message));
        }
        events.accept(new HarnessEvent.TextAdded(message.id(), Frames.contentText(chunk.path("content"))));
    }

    private void endMessage() {
        if (message != null) {
            events.accept(new HarnessEvent.ItemChanged(message.withStatus(ItemStatus.COMPLETED)));
            message = null;
        }
    }
}
