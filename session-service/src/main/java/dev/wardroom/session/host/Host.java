package dev.wardroom.session.host;

import dev.wardroom.contracts.host.MissingSandbox;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where harnesses run: a runner's own machine, or one that it reaches over SSH.
 *
 * @param online whether its runner is. An SSH link is opened only when it is needed
 */
public record Host(
        UUID id,
        String name,
        boolean online,
        Instant seenAt,
        @Nullable MissingSandbox missingSandbox,
        @Nullable SshAccess ssh) {}
