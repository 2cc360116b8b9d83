package dev.wardroom.contracts.worktree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param holds why it is not to be removed
 * @param missing whether its folder is gone already
 * @param ignored the first of the files and folders that git ignores, which go with it
 */
public record WorktreeState(
        List<Hold> holds,
        boolean missing,
        List<String> ignored,
        int ignoredCount,
        @Nullable String head) {
    public enum HoldKind {
        IN_USE,
        UNVERIFIED,
        UNCOMMITTED,
        UNTRACKED,
        HIDDEN,
        NESTED,
        IN_PROGRESS,
        DETACHED,
        /** The only one that does not stand in the way if the branch is kept. */
        COMMITS,
        STASHED
    }

    public record Hold(HoldKind kind, String text) {}

    public WorktreeState after(List<Hold> first) {
        return new WorktreeState(
                Stream.concat(first.stream(), holds.stream()).toList(), missing, ignored, ignoredCount, head);
    }
}
