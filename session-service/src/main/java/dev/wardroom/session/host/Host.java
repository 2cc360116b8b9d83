package dev.wardroom.session.host;

import dev.wardroom.contracts.host.MissingSandbox;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record Host(
        UUID id,
        String name,
        boolean online,
        Instant seenAt,
        @Nullable MissingSandbox missingSandbox) {}
