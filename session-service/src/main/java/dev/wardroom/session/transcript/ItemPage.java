package dev.wardroom.session.transcript;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.TurnDetails;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Items, oldest first, as of {@code seq}. {@code next} leads to the older ones.
 *
 * @param turns those that ended after one of these items, oldest first
 * @param newer to pass as {@code after}, if the page was asked for with that or {@code around} and later items follow
 */
public record ItemPage(
        List<Item> items,
        List<TurnDetails> turns,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next,
        @Nullable String newer,
        long seq) {}
