package dev.wardroom.session.chat;

import java.util.UUID;

/**
 * @param branch the one that the worktree was made on
 * @param removed whether it has been cleaned up, so that messages wait until it is restored
 */
public record ChatWorktree(UUID id, String branch, boolean removed) {}
