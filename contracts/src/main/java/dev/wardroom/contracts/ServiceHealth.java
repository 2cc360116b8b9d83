package dev.wardroom.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a service is doing, as one of its replicas tells it. A reading that could not be taken is absent.
 *
 * @param consumerLag records that wait for it
 * @param outboxAgeSeconds how long its oldest unpublished record has waited
 * @param deadLetters records that it has set aside since it started
 */
public record ServiceHealth(
        Service service,
        boolean up,
        @Nullable String problem,
        List<HealthCheckResult> checks,
        @Nullable Long consumerLag,
        @Nullable Double outboxAgeSeconds,
        @Nullable Long deadLetters) {
    public record HealthCheckResult(String name, boolean up) {}

    public static ServiceHealth unreachable(Service service, String problem) {
        return new ServiceHealth(service, false, problem, List.of(), null, null, null);
    }
}
