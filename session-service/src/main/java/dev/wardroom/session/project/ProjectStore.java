package dev.wardroom.session.project;

import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.storage.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

public final class ProjectStore {
    private static final String VISIBLE = "select * from project where (:callerIsOwner or id = any(:callerProjects))";

    private ProjectStore() {}

    static List<Project> list(Handle db, Caller caller) {
        return db.createQuery(VISIBLE + " order by created_at")
                .bindMap(caller.bindings())
                .map(ProjectStore::project)
                .list();
    }

    /** Locked, so that a chat cannot be added to a project that is being deleted. */
    public static Project lock(Handle db, Caller caller, UUID id) {
        return db.createQuery(VISIBLE + " and id = :id for no key update")
                .bindMap(caller.bindings())
                .bind("id", id)
                .map(ProjectStore::project)
                .findOne()
                .orElseThrow(() -> Problem.notFound("project"));
    }

    static Project add(Handle db, Caller creator, String name, UUID hostId, String folder) {
        return db.select(
                        "insert into project (id, name, host_id, folder, created_by) values (gen_random_uuid(), ?, ?, ?, ?) returning *",
                        name,
                        hostId,
                        folder,
                        creator.id())
                .map(ProjectStore::project)
                .one();
    }

    static Project update(Handle db, UUID id, String name, String folder) {
        return db.select("update project set name = ?, folder = ? where id = ? returning *", name, folder, id)
                .map(ProjectStore::project)
                .one();
    }

    static void delete(Handle db, Project project) {
        db.execute("delete from project where id = ?", project.id());
    }

    private static Project project(ResultSet row, StatementContext context) throws SQLException {
        return new Project(
                Row.uuid(row, "id"),
                row.getString("name"),
                row.getString("folder"),
                Row.uuid(row, "host_id"),
                Row.instant(row, "created_at"));
    }
}
