package dev.wardroom.monitor.run;

import dev.wardroom.monitor.monitor.MonitorStore;
import dev.wardroom.monitor.monitor.StoredMonitor;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.storage.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** Who works on which run. A process keeps renewing its leases, so one that runs out was held by a process that died. */
final class Leases {
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final String CLAIMED = "claim = claim + 1, lease_until = now() + :lease";
    private static final String RETURNING =
            " returning id, claim, monitor_id, project_id, trigger, dry, payload, stage, stage_at, takeovers, started_at";

    private Leases() {}

    /** A person's runs go first. The others stay queued through a pause. */
    static List<Claim> claim(Handle db, int reads, int modelRuns) {
        MonitorDatabase.exclude(db, "claims");
        List<Claim> claims = new ArrayList<>();
        for (String statement : List.of("""
                update run set %s, takeovers = takeovers + 1 where id in (
                    select id from run where stage in ('READING', 'ASKING', 'ACTING') and lease_until < now() for no key update skip locked)""", """
                update run set %s, stage = 'READING', stage_at = now() where id in (
                    select id from (
                        select distinct on (monitor_id) id, position, trigger from run queued
                        where stage = 'QUEUED' and not exists (select from run where monitor_id = queued.monitor_id and stage <> 'QUEUED')
                        and not_before <= now()
                        and (trigger = 'MANUAL' or not (select paused from automation) and not (select paused from monitor where id = queued.monitor_id))
                        order by monitor_id, position) next
                    order by trigger <> 'MANUAL', position limit :reads)""", """
                update run set %s, stage = 'ASKING', stage_at = now() where id in (
                    select id from run where stage = 'BRIEFED' order by trigger <> 'MANUAL', position
                    limit greatest(0, :modelRuns - (select count(*) from run where stage = 'ASKING')))""")) {
            claims.addAll(db.createQuery(statement.formatted(CLAIMED) + RETURNING)
                    .bind("lease", LEASE)
                    .bind("reads", reads)
                    .bind("modelRuns", modelRuns)
                    .map(Leases::claimed)
                    .list());
        }
        return claims;
    }

    static boolean anyUnfinished(Handle db) {
        return db.select("select exists (select from run where stage is not null)")
                .mapTo(Boolean.class)
                .one();
    }

    static void renew(Handle db, List<Claim> claims) {
        db.createUpdate("""
                update run set lease_until = now() + :lease where id in (
                    select id from run join unnest(:ids, :numbers) as held (id, claim) using (id, claim) for no key update of run skip locked)
                """)
                .bind("lease", LEASE)
                .bindArray("ids", UUID.class, claims.stream().map(Claim::runId).toList())
                .bindArray(
                        "numbers",
                        Integer.class,
                        claims.stream().map(Claim::number).toList())
                .execute();
    }

    /** Locks the monitor and the run. Empty if the run is gone, has finished, or has passed to another process. */
    static Optional<StoredMonitor> hold(Handle db, Claim claim) {
        return MonitorStore.lock(db, claim.monitorId())
                .filter(_ -> db.select(
                                "select id from run where id = ? and claim = ? and stage is not null for no key update",
                                claim.runId(),
                                claim.number())
                        .mapTo(UUID.class)
                        .findOne()
                        .isPresent());
    }

    private static Claim claimed(ResultSet row, StatementContext context) throws SQLException {
        return new Claim(
                Row.uuid(row, "id"),
                row.getInt("claim"),
                Row.uuid(row, "monitor_id"),
                Row.uuid(row, "project_id"),
                Trigger.valueOf(row.getString("trigger")),
                row.getBoolean("dry"),
                row.getString("payload"),
                Stage.valueOf(row.getString("stage")),
                Row.instant(row, "stage_at"),
                row.getInt("takeovers"),
                Row.instant(row, "started_at"));
    }
}
