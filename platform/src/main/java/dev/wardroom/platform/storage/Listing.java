package dev.wardroom.platform.storage;

import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.http.Paging.Placed;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.problem.Problem;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The rows of a table that a person may see, newest first. The table has a {@code position} and a {@code project_id}. */
public final class Listing {
    private final Handle db;
    private final StringBuilder sql;
    private final Map<String, Object> bindings;

    /** @param table a table or a view, or a subquery in brackets */
    public Listing(Handle db, Caller caller, String table) {
        this.db = db;
        this.sql = new StringBuilder("select * from " + table + " listed where " + Caller.SEES_PROJECT);
        this.bindings = new HashMap<>(caller.bindings());
    }

    /** Without a value, the filter is left out. */
    public Listing where(String column, @Nullable Object value) {
        if (value != null) {
            sql.append(" and ").append(column).append(" = :").append(column);
            bindings.put(column, value);
        }
        return this;
    }

    /** Without values, the filter is left out. */
    public Listing whereAny(String column, Collection<? extends Enum<?>> values) {
        if (!values.isEmpty()) {
            sql.append(" and ").append(column).append(" = any(:").append(column).append(")");
            bindings.put(column, values.stream().map(Enum::name).toArray(String[]::new));
        }
        return this;
    }

    /** @param what its name in the refusal, which is the same for a row that is not theirs to see */
    public <T> T one(UUID id, String what, RowMapper<T> mapper) {
        return db.createQuery(where("id", id).sql)
                .bindMap(bindings)
                .map(mapper)
                .findOne()
                .orElseThrow(() -> Problem.notFound(what));
    }

    public <T> Page<T> page(Paging paging, RowMapper<T> mapper) {
        return paging.page(db.createQuery(sql + " and position < :below order by position desc limit :rows")
                .bindMap(bindings)
                .bindMap(paging.bindings())
                .map((row, context) -> new Placed<>(row.getLong("position"), mapper.map(row, context)))
                .list());
    }
}
