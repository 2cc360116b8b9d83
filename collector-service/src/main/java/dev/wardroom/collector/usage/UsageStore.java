package dev.wardroom.collector.usage;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.collector.usage.Figure.Part;
import dev.wardroom.contracts.resources.Census;
import dev.wardroom.contracts.resources.Census.HostCensus;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

public final class UsageStore {
    /** The latest census, and the figures that came of it. */
    record Latest(Instant at, Census census, List<Figure> figures) {}

    /** The highest readings of the step that begins then. */
    record Step(Instant at, Figure figure) {}

    private static final TypeReference<List<Figure>> FIGURES = new TypeReference<>() {};

    private UsageStore() {}

    public static void record(Handle db, Census census, Instant now) {
        Optional<Latest> last = latest(db);
        Duration elapsed =
                last.map(before -> Duration.between(before.at(), now)).orElse(Duration.ZERO);
        List<Figure> figures = census.hosts().stream()
                .flatMap(host ->
                        Figures.of(
                                host,
                                last.flatMap(before -> find(before.census(), host.id()))
                                        .orElse(null),
                                elapsed)
                                .stream())
                .toList();
        db.execute(
                "update round set taken_at = ?, census = ?::json, figures = ?::json",
                now,
                Json.write(census),
                Json.write(figures));
        for (Span span : Span.values()) {
            db.createUpdate("""
                            insert into usage
                            select :span, :at, * from json_to_recordset(:figures::json)
                                as ("hostId" uuid, part text, "chatId" uuid, program text, "cpuPercent" float8, "memoryBytes" bigint)
                            on conflict (span, part, at, host_id, chat_id, program) do update
                            set cpu_percent = greatest(usage.cpu_percent, excluded.cpu_percent),
                                memory_bytes = greatest(usage.memory_bytes, excluded.memory_bytes)
                            """)
                    .bind("span", span)
                    .bind("at", span.stepOf(now))
                    .bind("figures", Json.write(figures))
                    .execute();
            if (last.filter(before -> span.stepOf(before.at()).equals(span.stepOf(now)))
                    .isEmpty()) {
                db.createUpdate("delete from usage where span = :span and part = any(:parts) and at < :oldest")
                        .bind("span", span)
                        .bindArray("parts", String.class, stored(Part.values()))
                        .bind("oldest", now.minus(span.length))
                        .execute();
            }
        }
    }

    private static Optional<HostCensus> find(Census census, UUID hostId) {
        return census.hosts().stream().filter(host -> host.id().equals(hostId)).findFirst();
    }

    static Optional<Latest> latest(Handle db) {
        return db.select("select * from round where taken_at is not null")
                .map((row, _) -> new Latest(
                        Row.instant(row, "taken_at"),
                        Row.json(row, "census", Census.class),
                        Row.json(row, "figures", FIGURES)))
                .findOne();
    }

    /**
     * Oldest first.
     *
     * @param chatIds of the parts that belong to a chat, only these chats'
     */
    static List<Step> history(Handle db, Span span, Instant from, Collection<UUID> chatIds, Part... parts) {
        return db.createQuery("""
                        select * from usage
                        where span = :span and part = any(:parts) and at >= :from and (chat_id is null or chat_id = any(:chats))
                        order by at
                        """)
                .bind("span", span)
                .bindArray("parts", String.class, stored(parts))
                .bind("from", from)
                .bindArray("chats", UUID.class, chatIds)
                .map((row, _) -> new Step(
                        Row.instant(row, "at"),
                        new Figure(
                                Row.uuid(row, "host_id"),
                                Part.valueOf(row.getString("part").toUpperCase(Locale.ROOT)),
                                Row.uuid(row, "chat_id"),
                                row.getString("program"),
                                row.getObject("cpu_percent", Double.class),
                                row.getObject("memory_bytes", Long.class))))
                .list();
    }

    /** Those that held the most memory for the longest. */
    static List<UUID> heaviestChats(Handle db, Span span, int limit) {
        return db.select("""
                        select chat_id from usage where span = ? and part = 'chat'
                        group by 1 order by sum(memory_bytes) desc nulls last limit ?
                        """, span, limit).mapTo(UUID.class).list();
    }

    private static List<String> stored(Part... parts) {
        return Stream.of(parts)
                .map(part -> part.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
