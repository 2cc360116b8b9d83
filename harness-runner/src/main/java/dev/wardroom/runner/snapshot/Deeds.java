package dev.wardroom.runner.snapshot;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.ToolCall;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** What a turn's tool calls tell of the files that it changed. Paths are relative to the folder. */
final class Deeds {
    private final Path folder;
    private final Set<String> named = new HashSet<>();
    private final Set<String> edited = new HashSet<>();
    private boolean opaque;

    Deeds(String folder) {
        this.folder = Path.of(folder);
    }

    synchronized void add(Item item) {
        opaque |= item.kind() == ItemKind.SUBAGENT;
        ToolCall tool = item.detail() == null ? null : item.detail().tool();
        if (tool == null) {
            return;
        }
        opaque |= switch (tool.category()) {
            case READ, SEARCH, WEB -> false;
            case COMMAND, OTHER -> true;
            case EDIT -> !addEdit(tool, item.status());
        };
    }

    /** @return false if it edited files that it does not name */
    private boolean addEdit(ToolCall tool, ItemStatus status) {
        try {
            tool.changes().forEach(change -> {
                String path = folder.relativize(folder.resolve(change.path()).normalize())
                        .toString();
                named.add(path);
                if (status == ItemStatus.COMPLETED) {
                    edited.add(path);
                }
            });
        } catch (InvalidPathException e) {
            return false;
        }
        return status == ItemStatus.RUNNING
                || status == ItemStatus.FAILED
                || !tool.changes().isEmpty();
    }

    synchronized boolean mayHaveChangedFiles() {
        return opaque || !named.isEmpty();
    }

    synchronized boolean names(String path) {
        return named.contains(path);
    }

    /** Whether any other file is certainly someone else's. An edit through a link shows under another name. */
    synchronized boolean accountFor(Set<String> changed, Predicate<String> unseen) {
        // Only a match shows that the CLI spells the folder as we do.
        boolean spelledAlike = edited.stream().anyMatch(changed::contains);
        return !opaque
                && edited.stream()
                        .allMatch(path ->
                                path.startsWith("../") ? spelledAlike : changed.contains(path) || unseen.test(path));
    }
}
