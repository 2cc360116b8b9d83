package dev.wardroom.session.transcript;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.platform.http.Paging.Placed;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.storage.SessionDatabase;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Every item of a chat in order, fetched a few at a time, so that a slow reader holds no connection and little memory. */
public record WholeTranscript(SessionDatabase database, UUID chatId) implements Iterable<Item> {
    @Override
    public Iterator<Item> iterator() {
        return Stream.iterate(
                        after(Long.MIN_VALUE),
                        page -> !page.isEmpty(),
                        page -> after(page.getLast().position()))
                .flatMap(List::stream)
                .map(Placed::value)
                .iterator();
    }

    private List<Placed<Item>> after(long position) {
        return database.read(db -> db.select(
                        "select position, body, %s as text from item i where chat_id = ? and position > ? order by position limit 100"
                                .formatted(TranscriptReader.WHOLE_TEXT),
                        chatId,
                        position)
                .map((row, _) -> new Placed<>(
                        row.getLong("position"),
                        Row.json(row, "body", Item.class).withText(row.getString("text"))))
                .list());
    }
}
