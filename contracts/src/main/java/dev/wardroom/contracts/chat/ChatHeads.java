package dev.wardroom.contracts.chat;

import java.util.Map;
import java.util.UUID;

/** The newest {@code seq} of each chat asked about that still exists. */
public record ChatHeads(Map<UUID, Long> seqs) {}
