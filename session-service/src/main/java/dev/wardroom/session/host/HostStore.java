package dev.wardroom.session.host;

import dev.wardroom.contracts.host.MissingSandbox;
import dev.wardroom.contracts.runner.Heartbeat;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.storage.SessionDatabase;
import jakarta.inject.Singleton;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

@Singleton
public class HostStore {
    public static final Duration SILENCE = Heartbeat.INTERVAL.multipliedBy(5);

    /**
     * When the oldest running replica connected. A runner last heard before this may have died with our last run, and
     * what is sent to it would be lost.
     */
    private final Instant started;

    public HostStore(SessionDatabase database) {
        // As an age, since the database has a clock of its own.
        long ageMillis = database.read(db -> db.select("""
                        select (extract(epoch from clock_timestamp() - min(backend_start)) * 1000)::bigint
                        from pg_stat_activity where usename = session_user and datname = current_database()
                        """).mapTo(Long.class).one());
        started = Instant.now().minusMillis(ageMillis);
    }

    /** Empty for a heartbeat that is a repeat, or older than one already recorded. */
    public Optional<Runner> record(Handle db, String runnerId, long epoch, Heartbeat heartbeat) {
        return db.createQuery("""
                        insert into host (id, runner_id, name, url, epoch, heartbeat, leaving, seen_at, missing_sandbox)
                        values (gen_random_uuid(), :runnerId, :name, :url, :epoch, :number, :leaving, :now, cast(:sandbox as json))
                        on conflict (runner_id) do update
                        set name = :name, url = :url, epoch = :epoch, heartbeat = :number, leaving = :leaving, seen_at = :now,
                            missing_sandbox = excluded.missing_sandbox
                        where (host.epoch, host.heartbeat) < (:epoch, :number)
                        returning *
                        """)
                .bind("runnerId", runnerId)
                .bind("name", heartbeat.name())
                .bind("url", heartbeat.url().toString())
                .bind("epoch", epoch)
                .bind("number", heartbeat.number())
                .bind("leaving", heartbeat.leaving())
                .bind("sandbox", heartbeat.missingSandbox() == null ? null : Json.write(heartbeat.missingSandbox()))
                .bind("now", Instant.now())
                .map((row, _) -> runner(row))
                .findOne();
    }

    public Runner get(Handle db, UUID hostId) {
        return db.select("select * from host where id = ?", hostId)
                .map((row, _) -> runner(row))
                .one();
    }

    public Optional<UUID> idOfRunner(Handle db, String runnerId) {
        return db.select("select id from host where runner_id = ?", runnerId)
                .mapTo(UUID.class)
                .findOne();
    }

    public List<Host> offline(Handle db) {
        return db.select("select * from host")
                .map((row, _) -> runner(row).host())
                .filter(host -> !host.online())
                .list();
    }

    /** The default host first. Whoever may use a host has its shell, so only the owner has any. */
    List<Runner> usableBy(Handle db, Caller caller) {
        return db.select("select * from host where ? order by created_at", caller.owner())
                .map((row, _) -> runner(row))
                .list();
    }

    private Runner runner(ResultSet row) throws SQLException {
        Instant seen = Row.instant(row, "seen_at");
        boolean online = !row.getBoolean("leaving")
                && seen.isAfter(started)
                && seen.plus(SILENCE).isAfter(Instant.now());
        Host host = new Host(
                Row.uuid(row, "id"),
                row.getString("name"),
                online,
                seen,
                Row.optionalJson(row, "missing_sandbox", MissingSandbox.class));
        return new Runner(host, row.getString("runner_id"), URI.create(row.getString("url")), row.getLong("epoch"));
    }
}
