package dev.wardroom.contracts.runner;

import java.util.UUID;

/** @param repository the git folder in which refs hold the snapshots of this chat's turns */
public record KeptSnapshots(UUID chatId, String repository) {}
