package dev.wardroom.platform.storage;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.platform.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The column types that JDBC has no getter for. */
public final class Row {
    private Row() {}

    public static UUID uuid(ResultSet row, String column) throws SQLException {
        return row.getObject(column, UUID.class);
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static @Nullable Instant optionalInstant(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : instant(row, column);
    }

    public static List<String> strings(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    public static <T> T json(ResultSet row, String column, Class<T> type) throws SQLException {
        return Json.read(row.getBytes(column), type);
    }

    public static <T> T json(ResultSet row, String column, TypeReference<T> type) throws SQLException {
        return Json.read(row.getBytes(column), type);
    }

    public static <T> @Nullable T optionalJson(ResultSet row, String column, Class<T> type) throws SQLException {
        byte[] json = row.getBytes(column);
        return json == null ? null : Json.read(json, type);
    }
}
