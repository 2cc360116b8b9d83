package dev.wardroom.session.turn;

import dev.wardroom.contracts.chat.TurnDetails;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.platform.json.Json;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.chat.Progress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps what each turn took, beside the item that it ended after. */
final class TurnLog {
    private TurnLog() {}

    /** Null in a chat without items, where there is nothing to show it after. */
    static @Nullable TurnDetails record(OpenChat chat, Progress.Turn turn, TurnStatus status) {
        Optional<String> newest = chat.transcript()
                .newestAdded()
                .or(() -> chat.db()
                        .select("select id from item where chat_id = ? order by position desc limit 1", chat.id())
                        .mapTo(String.class)
                        .findOne());
        if (newest.isEmpty()) {
            return null;
        }
        Progress progress = chat.progress();
        TurnDetails details = new TurnDetails(
                newest.get(),
                status,
                turn.startedAt().truncatedTo(ChronoUnit.MILLIS),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                progress.turnModel,
                progress.turnUsage.tokens(),
                progress.turnUsage.costUsd());
        chat.db()
                .execute(
                        "insert into turn (chat_id, after_item, seq, body) values (?, ?, ?, ?)",
                        chat.id(),
                        newest.get(),
                        chat.transcript().seq(),
                        Json.write(details));
        return details;
    }
}
