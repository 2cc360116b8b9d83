package dev.wardroom.session.chat;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.session.turn.Turns;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What becomes of the chats on a host, or of one project's chats there, when their place changes. */
@Singleton
public class Tenancy {
    private static final String THERE =
            "select id from chat where host_id = ? and project_id = coalesce(cast(? as uuid), project_id)";

    private final ChatWriter chats;

    Tenancy(ChatWriter chats) {
        this.chats = chats;
    }

    /** Ends their runtimes, which would go on working in the old place. */
    public void move(Handle db, UUID hostId, @Nullable UUID projectId) {
        chats.change(db, ids(db, THERE, hostId, projectId), all -> all.values().forEach(Turns::shelve));
    }

    /** Follows a project to another folder. A chat in a worktree stays where its work is. */
    public void moveTo(Handle db, UUID hostId, UUID projectId, String folder) {
        chats.change(
                db,
                ids(db, THERE + " and worktree is null", hostId, projectId),
                all -> all.values().forEach(chat -> {
                    Turns.shelve(chat);
                    chat.row().folder = folder;
                }));
    }

    /** Refuses while any chat is there, but for the chores that no screen shows, which are deleted. */
    public void vacate(Handle db, UUID hostId, @Nullable UUID projectId) {
        List<UUID> chores = ids(db, THERE + " and " + ChatStore.CHORE, hostId, projectId);
        chats.change(db, chores, all -> all.values().forEach(Turns::delete));
        if (!ids(db, THERE + " limit 1", hostId, projectId).isEmpty()) {
            throw Problem.conflict(
                    "host_in_use",
                    "Chats still use this " + (projectId == null ? "host" : "folder")
                            + ". Delete them first, with archived ones and the monitors that have run there.");
        }
    }

    private static List<UUID> ids(Handle db, String query, UUID hostId, @Nullable UUID projectId) {
        return db.select(query)
                .bind(0, hostId)
                .bind(1, projectId)
                .mapTo(UUID.class)
                .list();
    }
}
