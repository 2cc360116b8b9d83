package dev.wardroom.platform.http;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The {@code limit} and {@code before} of a list that runs from newest to oldest by a number. */
public record Paging(
        @RestQuery @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "500") @Nullable
        String limit,

        @RestQuery @Nullable String before) {
    private static final int DEFAULT_SIZE = 100;
    private static final int MAX_SIZE = 500;

    /** A row and its place in the list. */
    public record Placed<T>(long position, T value) {}

    public int size() {
        int size = requireNonNullElse(Require.parameter(limit, "limit", Integer.class), DEFAULT_SIZE);
        if (size < 1 || size > MAX_SIZE) {
            throw Problem.invalid("limit must be from 1 to " + MAX_SIZE + ".");
        }
        return size;
    }

    public long below() {
        return requireNonNullElse(Require.parameter(before, "before", Long.class), Long.MAX_VALUE);
    }

    /** For {@code position < :below order by position desc limit :rows}. The extra row tells whether more follow. */
    public Map<String, Object> bindings() {
        return Map.of("below", below(), "rows", size() + 1);
    }

    public <T> Page<T> page(List<Placed<T>> rows) {
        int size = size();
        String next = rows.size() > size ? String.valueOf(rows.get(size - 1).position()) : null;
        return new Page<>(rows.stream().limit(size).map(Placed::value).toList(), next);
    }
}
