package dev.wardroom.session.transcript;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wardroom.contracts.chat.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items, oldest first, as of {@code seq}. {@code next} leads to the older ones. */
public record ItemPage(
        List<Item> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next,
        long seq) {}
