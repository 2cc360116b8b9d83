package dev.wardroom.contracts.errand;

import java.util.UUID;

/** Who is asked, and in which project. */
public record Venue(UUID projectId, UUID agentId) {}
