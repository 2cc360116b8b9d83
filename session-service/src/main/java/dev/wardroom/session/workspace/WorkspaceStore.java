package dev.wardroom.session.workspace;

import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.storage.Row;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

final class WorkspaceStore {
    private static final Logger LOG = Logger.getLogger(WorkspaceStore.class);
    private static final String OWN = "select * from workspace where owner_id = :callerId and " + Caller.SEES_PROJECT;

    private WorkspaceStore() {}

    static List<Workspace> list(Handle db, Caller caller) {
        return db.createQuery(OWN + " order by created_at")
                .bindMap(caller.bindings())
                .map(WorkspaceStore::workspace)
                .list();
    }

    static Workspace lock(Handle db, Caller caller, UUID id) {
        return db.createQuery(OWN + " and id = :id for update")
                .bindMap(caller.bindings())
                .bind("id", id)
                .map(WorkspaceStore::workspace)
                .findOne()
                .orElseThrow(() -> Problem.notFound("workspace"));
    }

    static void addIfAbsent(Handle db, Caller caller, UUID id, UUID projectId, String name) {
        db.execute("""
                insert into workspace (owner_id, id, project_id, name, layout) values (?, ?, ?, ?, ?::json)
                on conflict do nothing
                """, caller.id(), id, projectId, name, Json.write(WorkspaceLayout.EMPTY));
    }

    static int count(Handle db, Caller caller, UUID projectId) {
        return db.select("select count(*) from workspace where owner_id = ? and project_id = ?", caller.id(), projectId)
                .mapTo(Integer.class)
                .one();
    }

    static void rename(Handle db, Caller caller, UUID id, String name) {
        db.execute("update workspace set name = ? where owner_id = ? and id = ?", name, caller.id(), id);
    }

    static void arrange(Handle db, Caller caller, UUID id, WorkspaceLayout layout) {
        db.execute(
                "update workspace set layout = ?::json, revision = default where owner_id = ? and id = ?",
                Json.write(layout),
                caller.id(),
                id);
    }

    static void delete(Handle db, Caller caller, UUID id) {
        db.execute("delete from workspace where owner_id = ? and id = ?", caller.id(), id);
    }

    private static Workspace workspace(ResultSet row, StatementContext context) throws SQLException {
        return new Workspace(
                Row.uuid(row, "id"),
                Row.uuid(row, "project_id"),
                row.getString("name"),
                layout(row),
                row.getLong("revision"));
    }

    /** One that cannot be read must not take the person's other workspaces with it. */
    private static WorkspaceLayout layout(ResultSet row) throws SQLException {
        try {
            return Row.json(row, "layout", WorkspaceLayout.class);
        } catch (UncheckedIOException e) {
            LOG.warnf("The layout of workspace %s cannot be read, so it opens empty: %s", Row.uuid(row, "id"), e);
            return WorkspaceLayout.EMPTY;
        }
    }
}
