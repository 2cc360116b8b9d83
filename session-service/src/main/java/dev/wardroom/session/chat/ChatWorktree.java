package dev.wardroom.session.chat;

import java.util.UUID;

/** @param branch the one that the worktree was made on */
public record ChatWorktree(UUID id, String branch) {}
