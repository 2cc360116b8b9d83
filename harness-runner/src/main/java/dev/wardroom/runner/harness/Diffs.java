package dev.wardroom.runner.harness;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class Diffs {
    private static final int CONTEXT_LINES = 3;
    /** Comparing is quadratic in the lines that differ. Past this many, they show as removed and added whole. */
    private static final int MAX_COMPARED_LINES = 4000;

    private Diffs() {}

    /** @param before null for a new file */
    public static FileChange between(String path, @Nullable String before, String after) {
        return before == null
                ? new FileChange(
                        path,
                        FileChangeKind.ADD,
                        replacement(List.of(), after.lines().toList(), 0))
                : new FileChange(
                        path,
                        FileChangeKind.UPDATE,
                        hunks(before.lines().toList(), after.lines().toList()));
    }

    /** For a file that is there, but whose content is not known. */
    public static FileChange overwrite(String path, String after) {
        String remark = "\\ Replaces the whole file. What it holds now is too large to show, or cannot be read\n";
        String hunk = replacement(List.of(), after.lines().toList(), 0);
        int body = hunk.indexOf('\n') + 1;
        return new FileChange(path, FileChangeKind.UPDATE, hunk.substring(0, body) + remark + hunk.substring(body));
    }

    public static FileChange deletion(String path, String before) {
        return new FileChange(
                path, FileChangeKind.DELETE, replacement(before.lines().toList(), List.of(), 0));
    }

    public static String title(List<FileChange> changes) {
        if (changes.size() != 1) {
            return "Change " + changes.size() + " files";
        }
        FileChange change = changes.getFirst();
        return switch (change.kind()) {
            case ADD -> "Create " + change.path();
            case UPDATE -> "Edit " + change.path();
            case DELETE -> "Delete " + change.path();
        };
    }

    private static String hunks(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int start = 0;
        while (start < shorter && before.get(start).equals(after.get(start))) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && before.get(before.size() - 1 - end).equals(after.get(after.size() - 1 - end))) {
            end++;
        }
        List<String> removed = before.subList(start, before.size() - end);
        List<String> added = after.subList(start, after.size() - end);
        if (removed.size() + added.size() > MAX_COMPARED_LINES) {
            return replacement(removed, added, start);
        }
        return UnifiedDiffUtils.generateUnifiedDiff("a", "b", before, DiffUtils.diff(before, after), CONTEXT_LINES)
                .stream()
                .skip(2)
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }

    private static String replacement(List<String> removed, List<String> added, int linesBefore) {
        StringBuilder hunk =
                new StringBuilder("@@ -" + range(linesBefore, removed) + " +" + range(linesBefore, added) + " @@\n");
        removed.forEach(line -> hunk.append('-').append(line).append('\n'));
        added.forEach(line -> hunk.append('+').append(line).append('\n'));
        return hunk.toString();
    }

    private static String range(int linesBefore, List<String> lines) {
        return (lines.isEmpty() ? linesBefore : linesBefore + 1) + "," + lines.size();
    }
}
