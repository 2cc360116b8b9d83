package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.runner.harness.Diffs;
import dev.wardroom.runner.harness.Workplace;
import java.util.Optional;

/** The diffs of the Write and Edit tools. */
final class ClaudeEdits {
    private ClaudeEdits() {}

    /** What a call would do to the file as it is now. */
    static FileChange proposed(Workplace workplace, JsonNode input) {
        String path = text(input, "file_path");
        String file = path.startsWith("/") ? path : workplace.folder() + "/" + path;
        String before = workplace.files().read(file).orElse(null);
        String old = text(input, "old_string");
        String replacement = text(input, input.has("content") ? "content" : "new_string");
        if (input.has("content") || old.isEmpty()) {
            return before == null && workplace.files().mayExist(file)
                    ? Diffs.overwrite(path, replacement)
                    : Diffs.between(path, before, replacement);
        }
        if (before == null || !before.contains(old)) {
            return Diffs.between(path, old, replacement);
        }
        // Without replace_all, the CLI refuses a string that occurs twice.
        return Diffs.between(path, before, before.replace(old, replacement));
    }

    /** What a call did, if its result says. */
    static Optional<FileChange> applied(JsonNode result) {
        StringBuilder diff = new StringBuilder();
        for (JsonNode hunk : result.path("structuredPatch")) {
            diff.append("@@ -%s,%s +%s,%s @@\n"
                    .formatted(
                            text(hunk, "oldStart"),
                            text(hunk, "oldLines"),
                            text(hunk, "newStart"),
                            text(hunk, "newLines")));
            hunk.path("lines").forEach(line -> diff.append(line.asText()).append('\n'));
        }
        return diff.isEmpty()
                ? Optional.empty()
                : Optional.of(new FileChange(text(result, "filePath"), FileChangeKind.UPDATE, diff.toString()));
    }
}
