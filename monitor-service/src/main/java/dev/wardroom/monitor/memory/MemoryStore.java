package dev.wardroom.monitor.memory;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.storage.Listing;
import dev.wardroom.platform.storage.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Every change is made while {@link #lock} is held, which keeps the caps exact. */
final class MemoryStore {
    private static final TypeReference<List<Fact>> FACTS = new TypeReference<>() {};
    private static final String IN_SCOPE =
            "project_id = :projectId and monitor_id is not distinct from :monitorId::uuid";

    private MemoryStore() {}

    static void lock(Handle db, UUID projectId) {
        MonitorDatabase.exclude(db, "memory." + projectId);
    }

    static Memory get(Handle db, Caller caller, UUID id) {
        return new Listing(db, caller, "memory").one(id, "memory", MemoryStore::memory);
    }

    static List<Memory> of(Handle db, Scope scope) {
        return db.createQuery("select * from memory where " + IN_SCOPE + " order by updated_at desc, position desc")
                .bindMethods(scope)
                .map(MemoryStore::memory)
                .list();
    }

    static Optional<Memory> find(Handle db, Scope scope, String key) {
        return db.createQuery("select * from memory where lower(key) = lower(:key) and " + IN_SCOPE)
                .bindMethods(scope)
                .bind("key", key)
                .map(MemoryStore::memory)
                .findOne();
    }

    static boolean full(Handle db, Scope scope) {
        return count(db, scope, "true") >= Scope.MAX_MEMORIES;
    }

    static boolean coreFull(Handle db, Scope scope) {
        return count(db, scope, "tier = 'CORE'") >= Scope.MAX_CORE;
    }

    private static int count(Handle db, Scope scope, String condition) {
        return db.createQuery("select count(*) from memory where " + condition + " and " + IN_SCOPE)
                .bindMethods(scope)
                .mapTo(Integer.class)
                .one();
    }

    static UUID add(Handle db, Scope scope, Fact fact, @Nullable UUID runId, @Nullable String editedBy) {
        UUID id = UUID.randomUUID();
        db.execute(
                "insert into memory (id, project_id, monitor_id, key, text, run_id, edited_by) values (?, ?, ?::uuid, ?, ?, ?::uuid, ?)",
                id,
                scope.projectId(),
                scope.monitorId(),
                fact.key(),
                fact.text(),
                runId,
                editedBy);
        return id;
    }

    static void rank(Handle db, UUID id, Tier tier, int references, boolean pinned) {
        db.execute("update memory set tier = ?, refs = ?, pinned = ? where id = ?", tier, references, pinned, id);
    }

    static void delete(Handle db, UUID id) {
        db.execute("delete from memory where id = ?", id);
    }

    static Memory memory(ResultSet row, StatementContext context) throws SQLException {
        return new Memory(
                Row.uuid(row, "id"),
                Row.uuid(row, "project_id"),
                Row.uuid(row, "monitor_id"),
                row.getString("key"),
                row.getString("text"),
                Tier.valueOf(row.getString("tier")),
                row.getBoolean("pinned"),
                row.getInt("refs"),
                Row.uuid(row, "run_id"),
                row.getString("edited_by"),
                Row.json(row, "merged_from", FACTS),
                Row.instant(row, "updated_at"),
                Row.optionalInstant(row, "recalled_at"));
    }
}
