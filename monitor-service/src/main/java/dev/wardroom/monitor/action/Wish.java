package dev.wardroom.monitor.action;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.Lines;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.secret.Sha256;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An action as a model wrote it. Nothing about it has been checked, but that it can be stored. */
public record Wish(@Nullable UUID integrationId, String capability, Map<String, String> arguments, boolean plain) {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** It is {@code plain} unless an argument is a list or an object, which no capability takes. */
    public static Wish of(JsonNode action) {
        String id = action.path("integrationId").asText().strip();
        JsonNode given = action.path("arguments");
        Map<String, String> arguments = new LinkedHashMap<>();
        given.forEachEntry(
                (name, value) -> arguments.put(name, value.isValueNode() ? value.asText() : value.toString()));
        return new Wish(
                ID.matcher(id).matches() ? UUID.fromString(id) : null,
                Lines.shorten(action.path("capability").asText(), 100),
                arguments,
                given.valueStream().allMatch(JsonNode::isValueNode));
    }

    static Wish of(Action action) {
        return new Wish(action.integrationId(), action.capability(), action.arguments(), true);
    }

    String fingerprint() {
        return Sha256.hex(integrationId + capability + Json.write(new TreeMap<>(arguments)));
    }
}
