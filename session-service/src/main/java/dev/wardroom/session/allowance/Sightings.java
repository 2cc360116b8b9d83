package dev.wardroom.session.allowance;

import dev.wardroom.contracts.allowance.Account.Sighting;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Window;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.chat.OpenChat;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** What CLIs say of their allowances during turns, kept until collector-service asks. */
public final class Sightings {
    private Sightings() {}

    public static void record(OpenChat chat, Provider provider, List<Window> windows) {
        for (Window window : windows) {
            chat.db()
                    .execute(
                            """
                    insert into sighting select id, ?, ?, launch_revision, ?::json from agent where id = ?
                    on conflict (agent_id, host_id, name) do update set revision = excluded.revision, body = excluded.body
                    """,
                            chat.row().hostId,
                            window.name(),
                            Json.write(new Sighting(provider, window, Instant.now())),
                            chat.row().agentId);
        }
    }

    static List<Sighting> of(Handle db, UUID agentId, UUID hostId, long revision) {
        return db.select(
                        "select body from sighting where agent_id = ? and host_id = ? and revision = ?",
                        agentId,
                        hostId,
                        revision)
                .map((row, _) -> Row.json(row, "body", Sighting.class))
                .list();
    }
}
