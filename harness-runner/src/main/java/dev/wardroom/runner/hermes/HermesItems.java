package dev.wardroom.runner.hermes;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCategory;
import dev.wardroom.runner.harness.Chunks;
import dev.wardroom.runner.harness.Diffs;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.ToolItems;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events of Hermes's work, as items. */
final class HermesItems {
    private final Consumer<HarnessEvent> events;
    private final Chunks chunks;
    private final Map<String, Item> running = new HashMap<>();
    /** The items of the subagents that run, which may outlast a turn. */
    private final Map<String, Deque<String>> children = new HashMap<>();
    /** Whether the reply that follows the last tool call has been shown. Not every provider streams. */
    private boolean said;

    private int turns;
    private int childCount;

    HermesItems(Consumer<HarnessEvent> events) {
        this.events = events;
        chunks = new Chunks(events);
    }

    /** @return whether it was work */
    boolean apply(String type, JsonNode payload) {
        switch (type) {
            case "message.delta" -> say(text(payload, "text"));
            case "reasoning.delta" -> chunks.append(ItemKind.REASONING, text(payload, "text"));
            case "message.interim" -> {
                if (!payload.path("already_streamed").asBoolean()) {
                    say(text(payload, "text"));
                }
                chunks.complete();
            }
            case "tool.start" -> {
                chunks.complete();
                said = false;
                show(tool(payload));
            }
            case "tool.complete" -> show(finished(payload));
            case "todo.updated" ->
                events.accept(HarnessEvent.todos(
                        "todos-" + turns, list(payload.path("todos"), entry -> Frames.todo(entry, "content"))));
            case "subagent.start" -> show(subagent(payload, ItemStatus.RUNNING));
            case "subagent.complete" -> {
                boolean well = text(payload, "status").equals("completed");
                show(subagent(payload, well ? ItemStatus.COMPLETED : ItemStatus.FAILED)
                        .withText(text(payload, "summary")));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** @param reply the final text of a turn that completed, and otherwise null */
    void endTurn(@Nullable String reply) {
        if (reply != null) {
            if (!said) {
                say(reply);
            }
            chunks.complete();
        }
        chunks.abandon();
        running.clear();
        said = false;
        turns++;
    }

    private void say(String text) {
        said |= !text.isEmpty();
        chunks.append(ItemKind.ASSISTANT, text);
    }

    private void show(Item item) {
        if (item.kind() == ItemKind.TOOL && item.status() == ItemStatus.RUNNING) {
            running.put(item.id(), item);
        }
        events.accept(new HarnessEvent.ItemChanged(item));
    }

    private String idOf(JsonNode call) {
        return "call-" + turns + "-" + text(call, "tool_id");
    }

    private Item tool(JsonNode call) {
        String id = idOf(call);
        String name = text(call, "name");
        JsonNode args = call.path("args");
        String path = text(args, "path");
        if (name.equals("terminal") && args.has("command")) {
            return ToolItems.command(id, name, text(args, "command"));
        }
        if (name.equals("patch") && args.has("old_string")) {
            return ToolItems.edit(
                    id, name, List.of(Diffs.between(path, text(args, "old_string"), text(args, "new_string"))));
        }
        ToolCategory category = switch (name) {
            case "write_file", "patch" -> ToolCategory.EDIT;
            case "read_file" -> ToolCategory.READ;
            case "search_files" -> ToolCategory.SEARCH;
            case "web_search", "web_extract" -> ToolCategory.WEB;
            default -> ToolCategory.OTHER;
        };
        return ToolItems.call(id, name, category, (name + " " + text(call, "context")).strip(), args);
    }

    private Item finished(JsonNode call) {
        Item begun = running.remove(idOf(call));
        JsonNode result = call.path("result");
        Long exitCode = optionalLong(result, "exit_code");
        String error = optionalText(result, "error");
        String output = optionalText(result, "output", "error", "content");
        if (output == null) {
            output = result.isContainerNode() && exitCode == null ? Frames.pretty(result) : result.asText("");
        }
        boolean failed = error != null || (exitCode != null && exitCode != 0);
        return ToolItems.withExitCode(begun != null ? begun : tool(call), exitCode)
                .withStatus(failed ? ItemStatus.FAILED : ItemStatus.COMPLETED)
                .withText(output);
    }

    /** Without an id, a child has only its place in one delegation, which the next delegation uses again. */
    private Item subagent(JsonNode child, ItemStatus status) {
        String key = requireNonNullElse(
                optionalText(child, "subagent_id"), text(child, "task_index") + " " + text(child, "goal"));
        Deque<String> alike = children.computeIfAbsent(key, _ -> new ArrayDeque<>());
        String id = status == ItemStatus.RUNNING || alike.isEmpty() ? "subagent-" + childCount++ : alike.remove();
        if (status == ItemStatus.RUNNING) {
            alike.add(id);
        } else if (alike.isEmpty()) {
            children.remove(key);
        }
        return Item.of(id, ItemKind.SUBAGENT, status).withTitle(text(child, "goal"));
    }
}
