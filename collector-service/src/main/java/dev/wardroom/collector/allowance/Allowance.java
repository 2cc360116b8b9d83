package dev.wardroom.collector.allowance;

import dev.wardroom.contracts.allowance.Provider;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one provider's allowance for an agent on a host.
 *
 * @param provider absent until one is known
 * @param problem why the rings are missing, or could not be brought up to date
 * @param due whether someone who is looking should have it refreshed
 */
public record Allowance(
        UUID agentId,
        String agentName,
        UUID hostId,
        String hostName,
        @Nullable Provider provider,
        List<Ring> rings,
        @Nullable String problem,
        boolean due) {

    /** @param usedPercent absent once the window has reset, since nothing is known of the new one */
    public record Ring(
            String name,
            @Nullable Double usedPercent,
            @Nullable Instant resetsAt,
            Instant readAt,
            boolean stale) {}
}
