package dev.wardroom.contracts.spend;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A budget, as session-service enforces it. With no project, agent or monitor, it counts everything.
 *
 * @param limit in the unit
 * @param zone in which its days begin
 */
public record Cap(
        UUID id,
        String name,
        @Nullable UUID projectId,
        @Nullable UUID agentId,
        @Nullable UUID monitorId,
        CapPeriod period,
        CapUnit unit,
        double limit,
        String zone) {
    public static final double WARNING_SHARE = 0.8;
    /** The code of the problem with which a cap refuses a turn. */
    public static final String REACHED = "budget_reached";

    public enum CapPeriod {
        DAY,
        MONTH
    }

    public enum CapUnit {
        /** As the harness reports it. What reports no cost counts for nothing. */
        USD,
        TOKENS
    }

    public ZonedDateTime start(Instant now) {
        LocalDate today = LocalDate.ofInstant(now, ZoneId.of(zone));
        return (period == CapPeriod.DAY ? today : today.withDayOfMonth(1)).atStartOfDay(ZoneId.of(zone));
    }

    public Instant end(Instant now) {
        LocalDate first = start(now).toLocalDate();
        return (period == CapPeriod.DAY ? first.plusDays(1) : first.plusMonths(1))
                .atStartOfDay(ZoneId.of(zone))
                .toInstant();
    }
}
