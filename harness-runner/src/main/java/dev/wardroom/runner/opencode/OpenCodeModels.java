package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.Usage;
import dev.wardroom.contracts.host.ModelOption;
import dev.wardroom.runner.harness.Workplace;
import dev.wardroom.runner.text.SecretValues;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models of the providers that are set up. A model's id is its provider's, a slash, and its own. */
final class OpenCodeModels {
    private record Model(String name, String provider, List<String> efforts, long window) {}

    private final Map<String, Model> models = new LinkedHashMap<>();
    private final Set<String> secrets = new HashSet<>();
    private final @Nullable String usual;

    /** What the server answers holds API keys, so only named fields are taken from it. */
    OpenCodeModels(OpenCodeServer server, Workplace workplace) throws InterruptedException {
        JsonNode answer = server.get("/config/providers");
        answer.path("providers").forEach(this::add);
        JsonNode config = server.get("/config");
        usual = Optional.ofNullable(optionalText(config, "model"))
                .or(recent(server, workplace).filter(models::containsKey)::findFirst)
                .or(() -> answer.path("default")
                        .propertyStream()
                        .filter(entry -> config.path("provider").isEmpty()
                                || config.path("provider").has(entry.getKey()))
                        .map(entry -> entry.getKey() + "/" + entry.getValue().asText())
                        .findFirst())
                .orElse(null);
    }

    /** As a prompt names it. */
    static ObjectNode reference(String id) {
        int slash = id.indexOf('/');
        return object("providerID", id.substring(0, Math.max(slash, 0)), "modelID", id.substring(slash + 1));
    }

    static String idOf(JsonNode reference) {
        return text(reference, "providerID") + "/" + text(reference, "modelID");
    }

    /** The one that OpenCode would choose for a new session. In an old one it would keep the last. */
    @Nullable
    String usual() {
        return usual;
    }

    Set<String> secrets() {
        return secrets;
    }

    boolean isEmpty() {
        return models.isEmpty();
    }

    List<ModelOption> options() {
        return models.entrySet().stream()
                .map(entry -> new ModelOption(
                        entry.getKey(),
                        entry.getValue().name(),
                        entry.getValue().provider(),
                        entry.getValue().efforts(),
                        entry.getKey().equals(usual)))
                .toList();
    }

    /** @param message the one that this step is part of */
    Usage usage(JsonNode step, JsonNode message, boolean fillsContext) {
        JsonNode tokens = step.path("tokens");
        long used = tokens.path("input").asLong()
                + tokens.path("output").asLong()
                + tokens.path("reasoning").asLong()
                + tokens.path("cache").path("write").asLong();
        long context = used + tokens.path("cache").path("read").asLong();
        Model model = models.get(idOf(message));
        // Zero is what it reports for a price, a window or a count that it does not know.
        double cost = step.path("cost").asDouble();
        return new Usage(
                fillsContext && context > 0 ? Long.valueOf(context) : null,
                fillsContext && model != null && model.window() > 0 ? Long.valueOf(model.window()) : null,
                cost > 0 ? Double.valueOf(cost) : null,
                used > 0 ? Long.valueOf(used) : null);
    }

    private void add(JsonNode provider) {
        String key = requireNonNullElse(optionalText(provider, "key"), text(provider.path("options"), "apiKey"));
        secrets.addAll(SecretValues.among(Map.of("API_KEY", key)));
        provider.path("models")
                .forEachEntry((id, model) -> models.put(
                        text(provider, "id") + "/" + id,
                        new Model(
                                text(model, "name"),
                                text(provider, "name"),
                                model.path("variants")
                                        .propertyStream()
                                        .map(Map.Entry::getKey)
                                        .toList(),
                                model.path("limit").path("context").asLong())));
    }

    /** Those last chosen in its terminal app. */
    private static Stream<String> recent(OpenCodeServer server, Workplace workplace) throws InterruptedException {
        return workplace.files().read(text(server.get("/path"), "state") + "/model.json").stream()
                .flatMap(text -> OpenCodeProject.parse(text).path("recent").valueStream())
                .map(OpenCodeModels::idOf);
    }
}
