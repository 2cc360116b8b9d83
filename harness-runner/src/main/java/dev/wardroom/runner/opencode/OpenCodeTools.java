package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCategory;
import dev.wardroom.runner.harness.ToolItems;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** OpenCode's tool calls as items. */
final class OpenCodeTools {
    static final Set<String> EDITING = Set.of("edit", "write", "apply_patch");

    private static final Pattern HUNK = Pattern.compile("^@@ ", Pattern.MULTILINE);
    private static final Pattern TASK_RESULT = Pattern.compile("<task_result>\n(.*)\n</task_result>", Pattern.DOTALL);

    private OpenCodeTools() {}

    /** @param asked the changes that its request showed, since the call of a write has no diff */
    static Item item(JsonNode part, List<FileChange> asked) {
        JsonNode state = part.path("state");
        Item item = frame(text(part, "id"), text(part, "tool"), state, asked);
        return switch (text(state, "status")) {
            case "completed" -> {
                Long exit = optionalLong(state.path("metadata"), "exit");
                String output = text(state, "output");
                Matcher result = TASK_RESULT.matcher(output);
                yield ToolItems.withExitCode(item, exit)
                        .withStatus(exit == null || exit == 0 ? ItemStatus.COMPLETED : ItemStatus.FAILED)
                        .withText(item.kind() == ItemKind.SUBAGENT && result.find() ? result.group(1) : output);
            }
            case "error" ->
                state.path("metadata").path("interrupted").asBoolean()
                        ? item.withStatus(ItemStatus.INTERRUPTED)
                        : item.withStatus(ItemStatus.FAILED).withText(text(state, "error"));
            default -> item;
        };
    }

    /** Those in the metadata of a request or of a finished call. */
    static List<FileChange> changes(JsonNode metadata) {
        if (metadata.path("files").isArray()) {
            return metadata.path("files")
                    .valueStream()
                    .flatMap(OpenCodeTools::patched)
                    .toList();
        }
        String path = requireNonNullElse(optionalText(metadata, "filepath"), text(metadata.path("filediff"), "file"));
        if (path.isEmpty() || !metadata.has("diff")) {
            return List.of();
        }
        String hunks = hunks(text(metadata, "diff"));
        return List.of(
                new FileChange(path, hunks.startsWith("@@ -0,0 ") ? FileChangeKind.ADD : FileChangeKind.UPDATE, hunks));
    }

    /** A move is two changes, so that both of its paths are reviewed. */
    private static Stream<FileChange> patched(JsonNode file) {
        String path = text(file, "filePath");
        String hunks = hunks(text(file, "patch"));
        return switch (text(file, "type")) {
            case "add" -> Stream.of(new FileChange(path, FileChangeKind.ADD, hunks));
            case "delete" -> Stream.of(new FileChange(path, FileChangeKind.DELETE, hunks));
            case "move" ->
                Stream.of(
                        new FileChange(path, FileChangeKind.DELETE, ""),
                        new FileChange(text(file, "movePath"), FileChangeKind.ADD, hunks));
            default -> Stream.of(new FileChange(path, FileChangeKind.UPDATE, hunks));
        };
    }

    private static String hunks(String patch) {
        Matcher first = HUNK.matcher(patch);
        return first.find() ? patch.substring(first.start()) : "";
    }

    private static Item frame(String id, String tool, JsonNode state, List<FileChange> asked) {
        JsonNode input = state.path("input");
        return switch (tool) {
            case "bash" -> ToolItems.command(id, tool, OpenCodeShell.line(input));
            case "edit", "write", "apply_patch" -> {
                List<FileChange> made = changes(state.path("metadata"));
                List<FileChange> known = made.isEmpty() ? asked : made;
                String title = ("Edit " + text(input, "filePath")).strip();
                yield known.isEmpty()
                        ? ToolItems.call(id, tool, ToolCategory.EDIT, title, input)
                        : ToolItems.edit(id, tool, known);
            }
            case "task" -> Item.of(id, ItemKind.SUBAGENT, ItemStatus.RUNNING).withTitle(text(input, "description"));
            case "read" -> ToolItems.call(id, tool, ToolCategory.READ, "Read " + text(input, "filePath"), input);
            case "glob", "grep" ->
                ToolItems.call(id, tool, ToolCategory.SEARCH, "Search for " + text(input, "pattern"), input);
            case "webfetch" -> ToolItems.call(id, tool, ToolCategory.WEB, "Fetch " + text(input, "url"), input);
            case "websearch" ->
                ToolItems.call(id, tool, ToolCategory.WEB, "Search the web for " + text(input, "query"), input);
            default -> ToolItems.call(id, tool, ToolCategory.OTHER, tool, input);
        };
    }
}
