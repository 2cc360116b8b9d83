package dev.wardroom.session.transcript;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.storage.Row;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

public final class TranscriptReader {
    /** The text of the item {@code i}, in SQL. */
    static final String WHOLE_TEXT = """
            i.text || coalesce((select string_agg(p.text, '' order by p.seq) from item_piece p
                                where p.chat_id = i.chat_id and p.item_id = i.id), '')""";

    /** A page ends early past this size, so that no chat is too large to open. */
    private static final int PAGE_BYTES = 16 * 1024 * 1024;

    private record Found(
            long seq,
            long position,
            boolean oldest,
            @Nullable Item item) {}

    private TranscriptReader() {}

    public static List<Item> withoutText(Handle db, UUID chatId, Collection<String> ids) {
        return db.createQuery(
                        "select body from unnest(:ids) as wanted (id) join item using (id) where chat_id = :chatId")
                .bind("chatId", chatId)
                .bindArray("ids", String.class, ids)
                .map((row, _) -> Row.json(row, "body", Item.class))
                .list();
    }

    /** The text of the last item of a kind between a message and the next one. Notes on actions are no part of a turn. */
    public static Optional<String> lastOfTurn(Handle db, UUID chatId, String messageId, ItemKind kind) {
        return db
                .select("""
                select body, %s as text from item i
                where chat_id = ? and id not like 'note-%%' and position > (select position from item where chat_id = i.chat_id and id = ?)
                order by position
                """.formatted(WHOLE_TEXT), chatId, messageId)
                .map((row, _) -> Row.json(row, "body", Item.class).withText(row.getString("text")))
                .list()
                .stream()
                .takeWhile(item -> item.kind() != ItemKind.USER)
                .filter(item -> item.kind() == kind)
                .reduce((_, later) -> later)
                .map(Item::text);
    }

    /** Every item in order, with no more than the start of its text, for a caller that need not hold them all. */
    public static void skim(Handle db, UUID chatId, int maxLength, Consumer<Item> reader) {
        db.select(
                        "select body, left(%s, ?) as text from item i where chat_id = ? order by position"
                                .formatted(WHOLE_TEXT),
                        maxLength,
                        chatId)
                .setFetchSize(200)
                .map((row, _) -> Row.json(row, "body", Item.class).withText(row.getString("text")))
                .forEach(reader);
    }

    /** One statement, so that the items and the {@code seq} are of the same moment. */
    static ItemPage page(Handle db, Caller caller, UUID chatId, Paging paging) {
        List<Found> rows = db.createQuery("""
                        select c.seq, i.position, i.oldest, i.body, %s as text
                        from chat c left join lateral (
                            select *, lead(position) over newest is null as oldest,
                                sum(size) over newest - size as size_above
                            from (select *, octet_length(body) + octet_length(text) as size from item
                                  where chat_id = c.id and position < :below order by position desc limit :rows) found
                            window newest as (order by position desc)
                        ) i on i.size_above < :bytes
                        where c.id = :chatId and %s
                        order by i.position desc limit :rows - 1
                        """.formatted(WHOLE_TEXT, Caller.SEES_PROJECT))
                .bindMap(caller.bindings())
                .bindMap(paging.bindings())
                .bind("chatId", chatId)
                .bind("bytes", PAGE_BYTES)
                .map((row, _) -> {
                    Item item = Row.optionalJson(row, "body", Item.class);
                    return new Found(
                            row.getLong("seq"),
                            row.getLong("position"),
                            item == null || row.getBoolean("oldest"),
                            item == null ? null : item.withText(row.getString("text")));
                })
                .list();
        if (rows.isEmpty()) {
            throw Problem.notFound("chat");
        }
        Found last = rows.getLast();
        List<Item> items = rows.reversed().stream()
                .map(Found::item)
                .filter(Objects::nonNull)
                .toList();
        return new ItemPage(items, last.oldest() ? null : String.valueOf(last.position()), last.seq());
    }
}
