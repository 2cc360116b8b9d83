package dev.wardroom.runner.hermes;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.host.ModelOption;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.JsonRpc;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's model and effort. They are set for the session alone, so that config.yaml stays as it is. */
final class HermesSettings {
    /** Only these are sent: other words for the same key, such as "show", are written to config.yaml. */
    private static final List<String> EFFORTS = List.of("none", "minimal", "low", "medium", "high", "xhigh");

    private static final String DEFAULT_EFFORT = "medium";

    private record Model(String provider, String name) {
        static Model of(JsonNode holder) {
            return new Model(text(holder, "provider"), text(holder, "model"));
        }

        String id() {
            return provider + "/" + name;
        }
    }

    private final JsonRpc rpc;
    /** Null while a reopened session may still have what an earlier process chose. */
    private @Nullable ChatSettings applied;

    HermesSettings(JsonRpc rpc, boolean reopened) {
        this.rpc = rpc;
        applied = reopened ? null : ChatSettings.DEFAULT;
    }

    List<ModelOption> models() throws InterruptedException {
        JsonNode inventory = inventory();
        return modelsIn(inventory)
                .map(model -> new ModelOption(
                        model.id(), model.name(), model.provider(), EFFORTS, model.equals(Model.of(inventory))))
                .toList();
    }

    void apply(String session, ChatSettings wanted) throws InterruptedException {
        ChatSettings before = applied;
        applied = null;
        if (before == null || !Objects.equals(before.model(), wanted.model())) {
            setModel(session, wanted.model());
        }
        if (before == null || !Objects.equals(before.effort(), wanted.effort())) {
            setEffort(session, wanted.effort());
        }
        applied = wanted;
    }

    private void setModel(String session, @Nullable String id) throws InterruptedException {
        JsonNode inventory = inventory();
        // The value is parsed for flags, so it is built from the inventory and never from what was typed.
        Model model = id == null
                ? Model.of(inventory)
                : modelsIn(inventory)
                        .filter(offered -> offered.id().equals(id))
                        .findFirst()
                        .orElseThrow(() -> HarnessFailure.unsupported("use the model " + id + ". Choose another"));
        JsonNode live = rpc.call("model.options", object("session_id", session)).orElseThrow();
        if (!model.equals(Model.of(live))) {
            String value = model.name() + " --provider " + model.provider() + " --session";
            set(session, object("key", "model", "value", value, "confirm_expensive_model", true));
        }
    }

    private void setEffort(String session, @Nullable String chosen) throws InterruptedException {
        String effort = chosen != null ? chosen : effortOf(null);
        if (effort.equals(effortOf(session))) {
            return;
        }
        if (chosen != null && !EFFORTS.contains(chosen)) {
            throw HarnessFailure.unsupported("use the effort " + chosen + ". Choose another");
        }
        set(session, object("key", "reasoning", "value", effort, "scope", "session"));
    }

    /** @param session null for the configured one */
    private String effortOf(@Nullable String session) throws InterruptedException {
        JsonNode result = rpc.call("config.get", object("key", "reasoning", "session_id", session))
                .orElseThrow();
        return requireNonNullElse(optionalText(result, "value"), DEFAULT_EFFORT);
    }

    private void set(String session, ObjectNode params) throws InterruptedException {
        rpc.call("config.set", params.put("session_id", session)).orElseThrow();
    }

    private JsonNode inventory() throws InterruptedException {
        return rpc.call("model.options", object()).orElseThrow();
    }

    private static Stream<Model> modelsIn(JsonNode inventory) {
        return inventory
                .path("providers")
                .valueStream()
                .filter(provider -> provider.path("authenticated").asBoolean(true))
                .flatMap(provider -> provider.path("models")
                        .valueStream()
                        .map(model -> new Model(text(provider, "slug"), model.asText())));
    }
}
