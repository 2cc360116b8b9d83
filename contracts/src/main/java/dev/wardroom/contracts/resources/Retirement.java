package dev.wardroom.contracts.resources;

import java.util.UUID;

/** @param idleMillis it holds only if the runtime is still found to have been idle for this long */
public record Retirement(UUID chatId, long idleMillis) {}
