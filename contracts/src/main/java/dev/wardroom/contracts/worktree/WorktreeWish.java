package dev.wardroom.contracts.worktree;

import java.util.UUID;

/**
 * @param folder any folder of a checkout
 * @param start what the new branch starts at, such as {@code HEAD} or {@code origin/main}
 */
public record WorktreeWish(UUID id, String folder, String branch, String start) {}
