package dev.wardroom.session.transcript;

import dev.wardroom.contracts.chat.CatchUp;
import dev.wardroom.contracts.chat.ChatEvent;
import dev.wardroom.platform.schedule.Ticker;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** The recent events of every chat, from which a client that was away catches up. */
@Singleton
class Journal {
    private static final Duration KEPT = Duration.ofMinutes(15);
    private static final int COMMITS_AT_ONCE = 2000;
    private static final int BYTES_AT_ONCE = 1024 * 1024;

    private final SessionDatabase database;
    private final Ticker pruner;

    Journal(SessionDatabase database) {
        this.database = database;
        this.pruner = new Ticker("Pruning the journal", Duration.ofMinutes(1), this::prune);
    }

    /** @param seq the chat's, read before this call */
    CatchUp after(UUID chatId, long after, long seq) {
        if (after >= seq) {
            return new CatchUp(List.of(), seq, after > seq);
        }
        List<ChatEvent> events = database
                .read(db -> db.select("""
                        select events from (
                            select *, sum(octet_length(events)) over (order by last_seq) - octet_length(events) as size_before
                            from (select * from journal where chat_id = ? and last_seq > ? order by last_seq limit ?) found
                        ) sized where size_before < ? order by last_seq
                        """, chatId, after, COMMITS_AT_ONCE, BYTES_AT_ONCE)
                        .map((row, _) -> Row.json(row, "events", ChatEvent[].class))
                        .list())
                .stream()
                .flatMap(Arrays::stream)
                .filter(event -> event.seq() > after)
                .toList();
        if (events.isEmpty() || events.getFirst().seq() != after + 1) {
            return new CatchUp(List.of(), seq, true);
        }
        return new CatchUp(events, Math.max(seq, events.getLast().seq()), false);
    }

    void prune() {
        database.write(
                db -> db.execute("delete from journal where at < now() - make_interval(secs => ?)", KEPT.toSeconds()));
    }

    void start(@Observes StartupEvent event) {
        pruner.wake();
    }

    void stop(@Observes ShutdownEvent event) {
        pruner.close();
    }
}
