package dev.wardroom.collector.spend;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.collector.storage.CollectorDatabase;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.storage.Row;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

@Path("/internal/collector/spend")
@RunOnVirtualThread
public class SpendResource {
    private static final int MAX_DAYS = 366;

    /** A figure that no harness reported is absent. */
    public record DaySpend(
            LocalDate day, @Nullable Long tokens, @Nullable Double costUsd) {}

    /** @param name as it last was */
    public record SpendShare(
            UUID id,
            String name,
            @Nullable Long tokens,
            @Nullable Double costUsd) {}

    /**
     * @param days oldest first, those with no spend too
     * @param unpricedTokens those of the agents that reported no cost
     */
    public record SpendReport(
            List<DaySpend> days,
            List<SpendShare> projects,
            List<SpendShare> agents,
            List<SpendShare> monitors,
            long unpricedTokens) {}

    private final Identity identity;
    private final CollectorDatabase database;
    private final Meter meter;

    SpendResource(Identity identity, CollectorDatabase database, Meter meter) {
        this.identity = identity;
        this.database = database;
        this.meter = meter;
    }

    @GET
    public SpendReport getSpend(@RestQuery @Nullable String days, @RestQuery @DefaultValue("UTC") String zone) {
        int count = requireNonNullElse(Require.parameter(days, "days", Integer.class), 30);
        if (count < 1 || count > MAX_DAYS) {
            throw Problem.invalid("days must be from 1 to " + MAX_DAYS + ".");
        }
        ZoneId place = Require.zone(zone, "zone");
        LocalDate first = LocalDate.now(place).minusDays(count - 1);
        List<Instant> starts = first.datesUntil(first.plusDays(count))
                .map(day -> day.atStartOfDay(place).toInstant())
                .toList();
        meter.copySpend();
        return database.read(db -> {
            Function<String, Query> query =
                    sql -> db.createQuery(sql.formatted("spend where quarter >= :from and " + Caller.SEES_PROJECT))
                            .bindMap(identity.caller().bindings())
                            .bind("from", starts.getFirst());
            Map<LocalDate, DaySpend> byDay = query.apply("""
                    select width_bucket(extract(epoch from quarter)::bigint, :starts) - 1 as day, sum(tokens)::bigint as tokens, sum(cost_usd)::float8 as cost
                    from %s group by 1""")
                    .bindArray(
                            "starts",
                            Long.class,
                            starts.stream().map(Instant::getEpochSecond).toList())
                    .map((row, _) -> new DaySpend(
                            first.plusDays(row.getInt("day")),
                            row.getObject("tokens", Long.class),
                            row.getObject("cost", Double.class)))
                    .collect(Collectors.toMap(DaySpend::day, day -> day));
            return new SpendReport(
                    first.datesUntil(first.plusDays(count))
                            .map(day -> byDay.getOrDefault(day, new DaySpend(day, null, null)))
                            .toList(),
                    shares(query, "project"),
                    shares(query, "agent"),
                    shares(query, "monitor"),
                    query.apply(
                                    "select coalesce(sum(tokens), 0) from (select sum(tokens) as tokens from %s group by agent_id having count(cost_usd) = 0)")
                            .mapTo(Long.class)
                            .one());
        });
    }

    private static List<SpendShare> shares(Function<String, Query> query, String by) {
        return query.apply("""
                select BY_id as id, (array_agg(BY_name order by quarter desc))[1] as name, sum(tokens)::bigint as tokens, sum(cost_usd)::float8 as cost
                from %s and BY_id is not null group by 1 order by 3 desc nulls last""".replace("BY_", by + "_"))
                .map((row, _) -> new SpendShare(
                        Row.uuid(row, "id"),
                        row.getString("name"),
                        row.getObject("tokens", Long.class),
                        row.getObject("cost", Double.class)))
                .list();
    }
}
