package dev.wardroom.standalone.backup;

import dev.wardroom.standalone.PrivateZip;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Streams one schema into a backup. */
final class TableDump {
    private TableDump() {}

    static Manifest.Schema write(ServiceSchema schema, PrivateZip zip) throws IOException, SQLException {
        List<Manifest.Table> tables = new ArrayList<>();
        for (String table : schema.enter().tables()) {
            List<String> columns = schema.columns(table);
            long rows = schema.copier()
                    .copyOut(
                            schema.copy(table, columns) + " to stdout",
                            zip.entry(Manifest.tableEntry(schema.name(), table)));
            tables.add(new Manifest.Table(table, columns, rows));
        }
        List<String> migrations = schema.db()
                .select("select script from " + ServiceSchema.HISTORY + " where type = 'SQL' order by installed_rank")
                .mapTo(String.class)
                .list();
        // Sequences are outside the snapshot, so they can only be ahead of its rows.
        Map<String, Long> sequences = schema.db()
                .select(
                        "select sequencename, last_value from pg_sequences where schemaname = ? and last_value is not null",
                        schema.name())
                .map((row, _) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Manifest.Schema(schema.name(), migrations, tables, sequences);
    }
}
