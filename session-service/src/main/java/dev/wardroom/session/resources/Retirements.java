package dev.wardroom.session.resources;

import dev.wardroom.contracts.resources.Census.Freed;
import dev.wardroom.contracts.runner.RunnerCommand.RetireRuntime;
import dev.wardroom.session.chat.OpenChat;
import org.jdbi.v3.core.Handle;

public final class Retirements {
    private Retirements() {}

    /** With the chat locked, so the command is ordered with its messages: before one, or not sent at all. */
    static void order(OpenChat chat, long idleMillis) {
        if (chat.row().pins().isEmpty()) {
            chat.command(new RetireRuntime(chat.id(), idleMillis));
        }
    }

    public static void count(OpenChat chat, long freedBytes) {
        chat.db().execute("""
                insert into freed values (?, 1, ?)
                on conflict (host_id) do update set runtimes = freed.runtimes + 1, bytes = freed.bytes + excluded.bytes
                """, chat.row().hostId, freedBytes);
    }

    static Freed total(Handle db) {
        return db.select("select coalesce(sum(runtimes), 0), coalesce(sum(bytes), 0) from freed")
                .map((row, _) -> new Freed(row.getLong(1), row.getLong(2)))
                .one();
    }
}
