package dev.wardroom.platform.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param next the cursor to pass as {@code before}, or null at the end */
public record Page<T>(
        List<T> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {
    public static <T> Page<T> whole(List<T> items) {
        return new Page<>(items, null);
    }
}
