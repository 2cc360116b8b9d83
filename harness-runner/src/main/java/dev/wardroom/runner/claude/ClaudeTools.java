package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCategory;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.ToolItems;
import dev.wardroom.runner.harness.Workplace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tool calls, subagents, plans and to-do lists, which to Claude Code are all tools. */
final class ClaudeTools {
    private static final Pattern EXIT_CODE = Pattern.compile("Exit code (\\d{1,3})\\b");

    /** @param item absent for a call that is shown in another way */
    private record Call(
            String name, JsonNode input, @Nullable Item item) {}

    private final Workplace workplace;
    private final Consumer<HarnessEvent> events;
    private final Map<String, Call> calls = new HashMap<>();
    private final Map<String, Item> background = new HashMap<>();
    /** A quick background task can report its end before its call has returned. */
    private final Map<String, JsonNode> earlyEndings = new HashMap<>();

    private final Map<String, ObjectNode> tasks = new LinkedHashMap<>();

    ClaudeTools(Workplace workplace, Consumer<HarnessEvent> events) {
        this.workplace = workplace;
        this.events = events;
    }

    void start(JsonNode block, @Nullable String parentId) {
        String id = text(block, "id");
        String name = text(block, "name");
        JsonNode input = block.path("input");
        Item item = itemOf(id, name, input);
        if (item != null) {
            item = item.withParentId(parentId);
            events.accept(new HarnessEvent.ItemChanged(item));
        }
        calls.put(id, new Call(name, input, item));
    }

    JsonNode inputOf(String callId) {
        Call call = calls.get(callId);
        return call == null ? MissingNode.getInstance() : call.input();
    }

    private @Nullable Item itemOf(String id, String name, JsonNode input) {
        return switch (name) {
            case "Bash" -> ToolItems.command(id, name, text(input, "command"));
            case "Write", "Edit" -> ToolItems.edit(id, name, List.of(ClaudeEdits.proposed(workplace, input)));
            case "Agent", "Task" ->
                Item.of(id, ItemKind.SUBAGENT, ItemStatus.RUNNING)
                        .withTitle(requireNonNullElse(optionalText(input, "description"), "Subagent"));
            case "ExitPlanMode" ->
                input.hasNonNull("plan")
                        ? Item.of(id, ItemKind.PLAN, ItemStatus.COMPLETED).withText(text(input, "plan"))
                        : null;
            case "AskUserQuestion", "TodoWrite", "TaskCreate", "TaskUpdate" -> null;
            default -> {
                String subject = optionalText(input, "file_path", "notebook_path", "pattern", "url", "query", "skill");
                yield ToolItems.call(id, name, categoryOf(name), subject == null ? name : name + " " + subject, input);
            }
        };
    }

    private static ToolCategory categoryOf(String name) {
        return switch (name) {
            case "Read" -> ToolCategory.READ;
            case "Glob", "Grep" -> ToolCategory.SEARCH;
            case "WebFetch", "WebSearch" -> ToolCategory.WEB;
            case "NotebookEdit" -> ToolCategory.EDIT;
            default -> ToolCategory.OTHER;
        };
    }

    /** Takes a user frame. All but its tool results are echoes and the CLI's notes to the model. */
    void finish(JsonNode frame) {
        for (JsonNode block : frame.path("message").path("content")) {
            String id = text(block, "tool_use_id");
            Call call = calls.remove(id);
            if (call == null) {
                continue;
            }
            JsonNode result = frame.path("tool_use_result");
            if (call.item() == null) {
                if (!block.path("is_error").asBoolean()) {
                    updateTodos(id, call, result);
                }
            } else if (result.path("isAsync").asBoolean() || result.hasNonNull("backgroundTaskId")) {
                background.put(id, call.item());
            } else if (call.item().status() == ItemStatus.RUNNING) {
                events.accept(new HarnessEvent.ItemChanged(finished(call.name(), call.item(), block, result)));
            }
            Optional.ofNullable(earlyEndings.remove(id)).ifPresent(this::finishInBackground);
        }
    }

    void finishInBackground(JsonNode notification) {
        String id = text(notification, "tool_use_id");
        Item item = background.remove(id);
        if (item != null) {
            ItemStatus status = switch (text(notification, "status")) {
                case "completed" -> ItemStatus.COMPLETED;
                case "failed" -> ItemStatus.FAILED;
                default -> ItemStatus.INTERRUPTED;
            };
            events.accept(
                    new HarnessEvent.ItemChanged(item.withStatus(status).withText(text(notification, "summary"))));
        } else if (calls.containsKey(id)) {
            earlyEndings.put(id, notification);
        }
    }

    private static Item finished(String name, Item started, JsonNode block, JsonNode result) {
        boolean failed = block.path("is_error").asBoolean();
        // A subagent's tool result has the CLI's notes to the model around its report.
        boolean report = started.kind() == ItemKind.SUBAGENT && result.has("content");
        String output = Frames.contentText((report ? result : block).path("content"));
        Item item = ClaudeEdits.applied(result)
                .map(change ->
                        ToolItems.edit(started.id(), name, List.of(change)).withParentId(started.parentId()))
                .orElse(started);
        Matcher exitCode = EXIT_CODE.matcher(output);
        return ToolItems.withExitCode(item, failed && exitCode.lookingAt() ? Long.valueOf(exitCode.group(1)) : null)
                .withStatus(failed ? ItemStatus.FAILED : ItemStatus.COMPLETED)
                .withText(output);
    }

    private void updateTodos(String id, Call call, JsonNode result) {
        JsonNode input = call.input();
        switch (call.name()) {
            case "TodoWrite" ->
                events.accept(HarnessEvent.todos(id, list(input.path("todos"), todo -> Frames.todo(todo, "content"))));
            case "TaskCreate" -> updateTask(id, text(result.path("task"), "id"), input);
            case "TaskUpdate" -> updateTask(id, text(input, "taskId"), input);
            default -> {}
        }
    }

    private void updateTask(String itemId, String taskId, JsonNode input) {
        if (text(input, "status").equals("deleted")) {
            tasks.remove(taskId);
        } else {
            // A task from before a resume is known only by its number.
            tasks.computeIfAbsent(taskId, _ -> Frames.object("subject", "Task " + taskId))
                    .setAll(Frames.pick(input, "subject", "status"));
        }
        events.accept(HarnessEvent.todos(
                itemId,
                tasks.values().stream()
                        .map(task -> Frames.todo(task, "subject"))
                        .toList()));
    }
}
