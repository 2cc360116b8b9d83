package dev.wardroom.contracts.git;

import org.jspecify.annotations.Nullable;

/**
 * @param prefix the chat's folder within the repository, with a slash at its end unless it is empty
 * @param branch absent if HEAD is detached
 * @param commit absent before the first commit
 * @param upstream absent if there is none, or if it is gone from its remote
 * @param remote where a push goes
 * @param trunk whether the branch is the one that pull requests go into
 * @param operation what git is in the middle of: a merge, rebase, cherry-pick or revert
 * @param untrackedHidden whether the repository itself asks for that, as one at the root of a home folder does
 */
public record GitHead(
        String prefix,
        @Nullable String branch,
        @Nullable String commit,
        @Nullable String subject,
        @Nullable String upstream,
        int ahead,
        int behind,
        @Nullable String remote,
        boolean trunk,
        @Nullable String operation,
        boolean untrackedHidden) {}
