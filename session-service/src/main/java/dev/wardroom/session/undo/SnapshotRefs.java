package dev.wardroom.session.undo;

import dev.wardroom.contracts.runner.KeptSnapshots;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.schedule.Ticker;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.host.HostStore;
import dev.wardroom.session.host.Hosts;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;

/** Has the snapshots of a chat's turns let go once it and its forks are deleted, however long their host is away. */
@Startup
@Singleton
public class SnapshotRefs {
    private static final Logger LOG = Logger.getLogger(SnapshotRefs.class);
    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private record Orphan(UUID hostId, KeptSnapshots kept) {}

    private final SessionDatabase database;
    private final HostStore store;
    private final Hosts hosts;
    private final Ticker ticker;

    /** Those of the round before. A round's grace lets a turn that was deleted with its chat finish writing refs. */
    private List<Orphan> due = List.of();

    SnapshotRefs(SessionDatabase database, HostStore store, Hosts hosts) {
        this.database = database;
        this.store = store;
        this.hosts = hosts;
        this.ticker = new Ticker("Releasing snapshots", INTERVAL, this::sweep);
    }

    public static void note(OpenChat chat, String repository) {
        chat.db()
                .execute(
                        "insert into snapshots (owner_id, chat_id, host_id, repository) values (?, ?, ?, ?) on conflict do nothing",
                        chat.id(),
                        chat.id(),
                        chat.row().hostId,
                        repository);
    }

    public static void share(Handle db, UUID original, UUID fork) {
        db.execute("""
                insert into snapshots (owner_id, chat_id, host_id, repository)
                select owner_id, ?, host_id, repository from snapshots where chat_id = ?
                """, fork, original);
    }

    private void sweep() {
        due.forEach(this::release);
        due = database.transact(db -> db
                .createQuery("""
                        update snapshots s set not_before = now() + interval '10 minutes'
                        where chat_id is null and not_before <= now()
                            and not exists (select from snapshots where owner_id = s.owner_id and chat_id is not null)
                        returning *
                        """)
                .map((row, _) -> new Orphan(
                        Row.uuid(row, "host_id"),
                        new KeptSnapshots(Row.uuid(row, "owner_id"), row.getString("repository"))))
                .stream()
                .distinct()
                .toList());
    }

    private void release(Orphan orphan) {
        KeptSnapshots kept = orphan.kept();
        try {
            hosts.post(
                    database.read(db -> store.get(db, orphan.hostId())),
                    "/snapshots/forget",
                    kept,
                    KeptSnapshots.class,
                    PATIENCE);
            database.write(db -> db.execute(
                    "delete from snapshots where owner_id = ? and repository = ?", kept.chatId(), kept.repository()));
        } catch (Problem e) {
            LOG.infof("The snapshots of chat %s stay for now: %s", kept.chatId(), e.getMessage());
        }
    }

    @PreDestroy
    void close() {
        ticker.close();
    }
}
