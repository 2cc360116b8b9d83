package dev.wardroom.runner.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.contracts.approval.QuestionOption;
import dev.wardroom.contracts.chat.Todo;
import dev.wardroom.contracts.chat.TodoStatus;
import dev.wardroom.platform.json.Json;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds and reads the CLIs' JSON. It stays a tree because their shapes change with each release. */
public final class Frames {
    private static final ObjectWriter INDENTED = Json.MAPPER.writer(new DefaultPrettyPrinter(
                    Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));

    private Frames() {}

    /** An object of names and values in turn. A null value is left out. */
    public static ObjectNode object(@Nullable Object... fields) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (int i = 0; i < fields.length; i += 2) {
            String name = (String) fields[i];
            switch (fields[i + 1]) {
                case null -> {}
                case String text -> object.put(name, text);
                case JsonNode node -> object.set(name, node);
                case Object value -> object.set(name, Json.MAPPER.valueToTree(value));
            }
        }
        return object;
    }

    /** The named fields that have a value other than false. */
    public static ObjectNode pick(JsonNode from, String... fields) {
        ObjectNode picked = object();
        for (String field : fields) {
            if (from.hasNonNull(field) && from.get(field).asBoolean(true)) {
                picked.set(field, from.get(field));
            }
        }
        return picked;
    }

    /** A field's text, which is empty if the field is absent or null. */
    public static String text(JsonNode node, String field) {
        return node.path(field).asText("");
    }

    /** The text of the first of these fields that has any. */
    public static @Nullable String optionalText(JsonNode node, String... fields) {
        for (String field : fields) {
            JsonNode value = node.path(field);
            if (value.isTextual() && !value.asText().isEmpty()) {
                return value.asText();
            }
        }
        return null;
    }

    public static @Nullable Long optionalLong(JsonNode node, String field) {
        return node.path(field).isNumber() ? Long.valueOf(node.path(field).asLong()) : null;
    }

    /** From seconds since 1970, or from ISO 8601. */
    public static @Nullable Instant optionalInstant(JsonNode node, String field) {
        JsonNode value = node.path(field);
        try {
            return value.isNumber() ? Instant.ofEpochSecond(value.asLong()) : Instant.parse(value.asText());
        } catch (DateTimeException e) {
            return null;
        }
    }

    public static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
        return array.valueStream().map(reader).toList();
    }

    /** The text of a string or of content blocks. A block without text is named in brackets. */
    public static String contentText(JsonNode content) {
        if (content.isArray()) {
            return String.join("\n", list(content, Frames::contentText));
        }
        if (content.isObject()) {
            return content.has("text") ? text(content, "text") : "[" + text(content, "type") + "]";
        }
        return content.asText("");
    }

    public static Todo todo(JsonNode entry, String textField) {
        TodoStatus status = switch (text(entry, "status")) {
            case "completed" -> TodoStatus.COMPLETED;
            case "in_progress", "inProgress" -> TodoStatus.IN_PROGRESS;
            default -> TodoStatus.PENDING;
        };
        return new Todo(text(entry, textField), status);
    }

    public static Question question(String id, JsonNode entry) {
        List<QuestionOption> options = list(
                entry.path("options"),
                option -> new QuestionOption(text(option, "label"), optionalText(option, "description")));
        return new Question(
                id, text(entry, "question"), options, entry.path("multiSelect").asBoolean());
    }

    public static String pretty(JsonNode node) {
        try {
            return INDENTED.writeValueAsString(node);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
