package dev.wardroom.session.host;

import java.time.Instant;
import java.util.UUID;

public record Host(UUID id, String name, boolean online, Instant seenAt) {}
