package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCategory;
import dev.wardroom.runner.harness.Diffs;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.ToolItems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Codex's items as a transcript's. A subagent's item has the id of its thread. */
final class CodexItems {
    static final String PARAGRAPH = "\n\n";

    private static final Set<String> ROUTINE = Set.of("userMessage", "hookPrompt", "functionCallOutput");

    private final Consumer<HarnessEvent> events;
    /** A request to change files only names the item that has the diffs. */
    private final Map<String, List<FileChange>> proposedChanges = new HashMap<>();

    private final Map<String, Item> subagents = new HashMap<>();

    CodexItems(Consumer<HarnessEvent> events) {
        this.events = events;
    }

    void append(String id, String delta) {
        events.accept(new HarnessEvent.TextAdded(id, delta));
    }

    List<FileChange> changesOf(String id) {
        return proposedChanges.getOrDefault(id, List.of());
    }

    /** @param subagent the thread that the item is in, unless that is the chat's own */
    void update(JsonNode source, boolean completed, @Nullable String subagent) {
        String type = text(source, "type");
        Item item = itemOf(source, completed);
        if (item != null) {
            Item shown = item.withStatus(statusOf(source, completed))
                    .withParentId(subagent == null ? null : subagent(subagent).id());
            events.accept(new HarnessEvent.ItemChanged(completed ? shown : shown.withText(null)));
        } else if (completed && type.equals("subAgentActivity")) {
            // Its state comes from its own turns, which may be heard of first.
            String path = text(source, "agentPath");
            show(subagent(text(source, "agentThreadId")).withTitle(path.substring(path.lastIndexOf('/') + 1)));
        } else if (completed && type.equals("contextCompaction")) {
            events.accept(HarnessEvent.compacted());
        } else if (completed && !ROUTINE.contains(type)) {
            events.accept(HarnessEvent.unrecognized(type, source));
        }
    }

    void subagentTurn(String thread, JsonNode turn) {
        String report = turn.path("items")
                .valueStream()
                .filter(item -> text(item, "type").equals("agentMessage"))
                .map(item -> text(item, "text"))
                .reduce(text(turn.path("error"), "message"), (_, later) -> later);
        show(subagent(thread)
                .withStatus(statusOf(turn, turn.hasNonNull("completedAt")))
                .withText(report));
    }

    private Item subagent(String thread) {
        Item known = subagents.get(thread);
        return known == null
                ? show(Item.of(thread, ItemKind.SUBAGENT, ItemStatus.RUNNING).withTitle("Subagent"))
                : known;
    }

    private Item show(Item subagent) {
        if (!subagent.equals(subagents.put(subagent.id(), subagent.withText(null)))) {
            events.accept(new HarnessEvent.ItemChanged(subagent));
        }
        return subagent;
    }

    private @Nullable Item itemOf(JsonNode source, boolean completed) {
        String id = text(source, "id");
        String type = text(source, "type");
        return switch (type) {
            case "agentMessage" ->
                Item.of(id, ItemKind.ASSISTANT, ItemStatus.RUNNING).withText(text(source, "text"));
            case "plan" -> Item.of(id, ItemKind.PLAN, ItemStatus.RUNNING).withText(text(source, "text"));
            case "reasoning" -> {
                JsonNode parts = source.path(source.path("summary").isEmpty() ? "content" : "summary");
                yield Item.of(id, ItemKind.REASONING, ItemStatus.RUNNING)
                        .withText(String.join(PARAGRAPH, list(parts, JsonNode::asText)));
            }
            case "commandExecution" -> {
                Item command = ToolItems.command(id, type, text(source, "command"))
                        .withTitle(CodexRequests.script(text(source, "command")));
                yield ToolItems.withExitCode(command, optionalLong(source, "exitCode"))
                        .withText(optionalText(source, "aggregatedOutput"));
            }
            case "fileChange" -> {
                List<FileChange> changes = source.path("changes")
                        .valueStream()
                        .flatMap(CodexItems::changes)
                        .toList();
                proposedChanges.compute(id, (_, _) -> completed ? null : changes);
                yield ToolItems.edit(id, type, changes);
            }
            case "mcpToolCall", "dynamicToolCall" -> {
                String name = (source.hasNonNull("server") ? text(source, "server") + "." : "") + text(source, "tool");
                JsonNode content =
                        source.has("contentItems") ? source.get("contentItems") : source.at("/result/content");
                yield ToolItems.call(id, name, ToolCategory.OTHER, name, source.path("arguments"))
                        .withText(
                                source.hasNonNull("error")
                                        ? text(source.get("error"), "message")
                                        : Frames.contentText(content));
            }
            case "webSearch" ->
                ToolItems.call(id, type, ToolCategory.WEB, "Search " + text(source, "query"), source.path("action"));
            case "imageView" ->
                ToolItems.call(
                        id, type, ToolCategory.READ, "View " + text(source, "path"), Frames.pick(source, "path"));
            case "collabAgentToolCall" ->
                ToolItems.call(
                        id,
                        type,
                        ToolCategory.OTHER,
                        "Subagents: " + text(source, "tool"),
                        Frames.pick(source, "prompt", "model"));
            case "sleep" -> ToolItems.call(id, type, ToolCategory.OTHER, "Wait", Frames.pick(source, "durationMs"));
            default -> null;
        };
    }

    /** For a new or a deleted file, Codex's "diff" is the file's content. A move touches two paths. */
    private static Stream<FileChange> changes(JsonNode change) {
        String path = text(change, "path");
        String diff = text(change, "diff");
        String movedTo = optionalText(change.path("kind"), "move_path");
        return switch (text(change.path("kind"), "type")) {
            case "add" -> Stream.of(Diffs.between(path, null, diff));
            case "delete" -> Stream.of(Diffs.deletion(path, diff));
            default ->
                movedTo == null
                        ? Stream.of(new FileChange(path, FileChangeKind.UPDATE, diff))
                        : Stream.of(
                                new FileChange(path, FileChangeKind.DELETE, ""),
                                new FileChange(
                                        movedTo, FileChangeKind.ADD, diff.replace("\n\nMoved to: " + movedTo, "")));
        };
    }

    private static ItemStatus statusOf(JsonNode source, boolean completed) {
        return switch (text(source, "status")) {
            case "failed", "declined" -> ItemStatus.FAILED;
            case "interrupted" -> ItemStatus.INTERRUPTED;
            case "completed" -> ItemStatus.COMPLETED;
            default -> completed ? ItemStatus.COMPLETED : ItemStatus.RUNNING;
        };
    }
}
