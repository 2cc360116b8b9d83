package dev.wardroom.session.project;

import java.time.Instant;
import java.util.UUID;

public record Project(UUID id, String name, String folder, UUID hostId, Instant createdAt) {}
