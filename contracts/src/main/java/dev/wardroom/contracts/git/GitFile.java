package dev.wardroom.contracts.git;

import org.jspecify.annotations.Nullable;

/**
 * @param path from the repository's root
 * @param executable present if that has changed
 */
public record GitFile(
        String path,
        @Nullable String oldPath,
        GitFileState state,
        GitFileType type,
        int added,
        int removed,
        @Nullable Boolean executable) {

    public enum GitFileState {
        ADDED,
        MODIFIED,
        DELETED,
        RENAMED,
        CONFLICTED
    }

    public enum GitFileType {
        TEXT,
        /** Or too large to compare. */
        BINARY,
        LINK,
        SUBMODULE,
        /** An untracked folder that is a repository of its own. */
        REPOSITORY
    }
}
