package dev.wardroom.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds one schema as it was when the backup was made, and fills it. The service applies any later migrations when it
 * starts. The scripts are run here because Flyway commits as it goes.
 */
final class TableLoad {
    private static final String CREATE_HISTORY = """
            create table flyway_schema_history (
                installed_rank int not null constraint flyway_schema_history_pk primary key,
                version varchar(50),
                description varchar(200) not null,
                type varchar(20) not null,
                script varchar(1000) not null,
                checksum int,
                installed_by varchar(100) not null,
                installed_on timestamp not null default now(),
                execution_time int not null,
                success boolean not null)
            """;

    private record ForeignKey(String drop, String add) {}

    private TableLoad() {}

    /** This version's own script. SQL is never taken from a backup. */
    static @Nullable URL migration(String schema, String script) {
        String path = "db/" + schema + "/" + script;
        return path.matches("db/\\w+/V[\\w.]+\\.sql")
                ? TableLoad.class.getClassLoader().getResource(path)
                : null;
    }

    static void read(ServiceSchema schema, Manifest.Schema saved, Archive archive) throws IOException, SQLException {
        Handle db = schema.db();
        rebuild(schema, saved.migrations());
        if (!Set.copyOf(schema.tables())
                .equals(saved.tables().stream().map(Manifest.Table::name).collect(Collectors.toSet()))) {
            throw archive.damaged("its " + schema.name() + " tables are not those that its migrations make");
        }
        // Without them tables load in any order, and adding them again checks every row.
        List<ForeignKey> keys = db.select("""
                        select format('alter table %s drop constraint %I', conrelid::regclass, conname),
                            format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
                        from pg_constraint where contype = 'f' and connamespace = ?::regnamespace
                        """, ServiceSchema.quote(schema.name()))
                .map((row, _) -> new ForeignKey(row.getString(1), row.getString(2)))
                .list();
        keys.forEach(key -> db.execute(key.drop()));
        for (Manifest.Table table : saved.tables()) {
            fill(schema, table, archive);
        }
        keys.forEach(key -> db.execute(key.add()));
        saved.sequences()
                .forEach((sequence, value) ->
                        db.execute("select setval(?::regclass, ?)", schema.qualified(sequence), value));
    }

    private static void rebuild(ServiceSchema schema, List<String> migrations) throws IOException, SQLException {
        String name = ServiceSchema.quote(schema.name());
        try (Statement sql = schema.db().getConnection().createStatement()) {
            schema.enter();
            sql.execute("drop schema " + name + " cascade");
            sql.execute("reset role");
            sql.execute("create schema " + name + " authorization " + schema.role());
            schema.enter();
            sql.execute(CREATE_HISTORY);
            for (String script : migrations) {
                sql.execute(IOUtils.toString(requireNonNull(migration(schema.name(), script)), UTF_8));
            }
        }
    }

    private static void fill(ServiceSchema schema, Manifest.Table table, Archive archive)
            throws IOException, SQLException {
        // A migration may have put rows there.
        schema.db().execute("truncate " + schema.qualified(table.name()));
        // What its triggers wrote is in the backup too.
        schema.db().execute("alter table " + schema.qualified(table.name()) + " disable trigger user");
        try (InputStream rows = archive.open(Manifest.tableEntry(schema.name(), table.name()))) {
            schema.copier().copyIn(schema.copy(table.name(), table.columns()) + " from stdin", rows);
        }
        schema.db().execute("alter table " + schema.qualified(table.name()) + " enable trigger user");
        long rows = schema.count(table.name());
        if (rows != table.rows()) {
            throw archive.damaged(schema.name() + "." + table.name() + " has " + rows + " rows, not " + table.rows());
        }
    }
}
