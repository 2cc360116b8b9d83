package dev.wardroom.standalone.backup;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.secret.Vault;
import java.util.Map;
import java.util.UUID;

/**
 * Seals restored secrets with the installation's own master key, which therefore never has to be replaced. A sealed
 * value is a column named {@code sealed_*}, sealed for its row's {@code id}.
 */
record Reseal(Vault from, Vault to) {
    /** @return how many did not open with the backup's key, and stay as they were */
    int apply(ServiceSchema schema) {
        int unopened = 0;
        for (String table : schema.enter().tables()) {
            for (String column : schema.columns(table)) {
                if (column.startsWith("sealed_")) {
                    unopened += apply(schema, schema.qualified(table), ServiceSchema.quote(column));
                }
            }
        }
        return unopened;
    }

    private int apply(ServiceSchema schema, String table, String column) {
        int unopened = 0;
        for (Map.Entry<UUID, byte[]> sealed : schema.db()
                .select("select id, %2$s from %1$s where %2$s is not null".formatted(table, column))
                .map((row, _) -> Map.entry(row.getObject(1, UUID.class), row.getBytes(2)))
                .list()) {
            UUID id = sealed.getKey();
            try {
                byte[] resealed = to.seal(from.open(sealed.getValue(), id), id);
                schema.db().execute("update %s set %s = ? where id = ?".formatted(table, column), resealed, id);
            } catch (Problem e) {
                unopened++;
            }
        }
        return unopened;
    }
}
