package dev.wardroom.runner.acp;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.host.ModelOption;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.JsonRpc;
import dev.wardroom.runner.harness.Replies.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's model, effort and mode. An agent offers each as a config option, or in an older field of its own. */
final class AcpSettings {
    private static final String PLAN = "plan";
    /** The protocol does not say what a mode means. These are the ids under which known agents ask before they act. */
    private static final List<String> ASKING = List.of("default", "approve", "build");

    private enum Setting {
        MODEL("model"),
        EFFORT("thought_level"),
        MODE("mode");

        private final String category;

        Setting(String category) {
            this.category = category;
        }
    }

    private record Value(String id, String name, @Nullable String description) {
        static Value of(JsonNode entry, String idField) {
            String id = text(entry, idField);
            return new Value(
                    id, requireNonNullElse(optionalText(entry, "name"), id), optionalText(entry, "description"));
        }
    }

    /** @param option the config option's id, or null if the setting has a method of its own */
    private record Choice(@Nullable String option, List<Value> values) {}

    private final JsonRpc rpc;
    private final Map<Setting, Choice> choices = new ConcurrentHashMap<>();
    private final Map<Setting, String> current = new ConcurrentHashMap<>();
    /** What the agent began with, which a chat goes back to when it chooses nothing. */
    private final Map<Setting, String> own = new ConcurrentHashMap<>();

    AcpSettings(JsonRpc rpc) {
        this.rpc = rpc;
    }

    void opened(JsonNode state) {
        JsonNode models = state.path("models");
        if (models.isObject()) {
            choices.put(
                    Setting.MODEL,
                    new Choice(null, list(models.path("availableModels"), model -> Value.of(model, "modelId"))));
            current.put(Setting.MODEL, text(models, "currentModelId"));
        }
        JsonNode modes = state.path("modes");
        if (modes.isObject()) {
            choices.put(
                    Setting.MODE, new Choice(null, list(modes.path("availableModes"), mode -> Value.of(mode, "id"))));
            modeChanged(text(modes, "currentModeId"));
        }
        optionsChanged(state);
        own.putAll(current);
    }

    void modeChanged(String id) {
        current.put(Setting.MODE, id);
    }

    /** The list is always whole: another model may take an option away. */
    void optionsChanged(JsonNode holder) {
        if (!holder.hasNonNull("configOptions")) {
            return;
        }
        for (Setting setting : Setting.values()) {
            JsonNode option = holder.path("configOptions")
                    .valueStream()
                    .filter(entry -> text(entry, "category").equals(setting.category))
                    .findFirst()
                    .orElse(null);
            if (option == null) {
                choices.computeIfPresent(setting, (_, old) -> old.option() == null ? old : null);
                continue;
            }
            List<Value> values = option.path("options")
                    .valueStream()
                    .flatMap(entry -> entry.has("group") ? entry.path("options").valueStream() : Stream.of(entry))
                    .map(entry -> Value.of(entry, "value"))
                    .toList();
            choices.put(setting, new Choice(text(option, "id"), values));
            current.put(setting, text(option, "currentValue"));
        }
    }

    /** Empty if the agent does not say. */
    String model() {
        return current.getOrDefault(Setting.MODEL, "");
    }

    List<ModelOption> models() {
        return valuesOf(Setting.MODEL).stream()
                .map(model -> new ModelOption(
                        model.id(),
                        model.name(),
                        model.description(),
                        idsOf(Setting.EFFORT),
                        model.id().equals(own.get(Setting.MODEL))))
                .toList();
    }

    List<PermissionMode> permissionModes() {
        return Stream.of(PermissionMode.values())
                .filter(mode -> mode != PermissionMode.PLAN || plans())
                .toList();
    }

    /** The agent is kept asking in every mode but Plan, so that the chat's mode decides and can be narrowed at once. */
    void apply(String session, ChatSettings settings) throws InterruptedException {
        boolean planning = settings.permissionMode() == PermissionMode.PLAN;
        if (planning && !plans()) {
            throw HarnessFailure.unsupported("work in Plan mode. Choose another mode");
        }
        set(session, Setting.MODEL, settings.model() != null ? settings.model() : own.get(Setting.MODEL));
        String effort = settings.effort() != null ? settings.effort() : own.get(Setting.EFFORT);
        if (effort != null && idsOf(Setting.EFFORT).contains(effort)) {
            set(session, Setting.EFFORT, effort);
        }
        set(session, Setting.MODE, planning ? PLAN : askingMode());
    }

    private boolean plans() {
        return idsOf(Setting.MODE).contains(PLAN) && askingMode() != null;
    }

    private @Nullable String askingMode() {
        return Stream.concat(ASKING.stream(), Stream.ofNullable(own.get(Setting.MODE)))
                .filter(id -> !id.equals(PLAN) && idsOf(Setting.MODE).contains(id))
                .findFirst()
                .orElse(null);
    }

    private void set(String session, Setting setting, @Nullable String value) throws InterruptedException {
        if (value == null || value.equals(current.get(setting))) {
            return;
        }
        Choice choice = choices.get(setting);
        if (choice == null) {
            throw HarnessFailure.unsupported("change its " + setting.category + ". Go back to its default");
        }
        ObjectNode params = object("sessionId", session);
        Reply reply = choice.option() == null
                ? rpc.call("session/set_" + setting.category, params.put(setting.category + "Id", value))
                : rpc.call(
                        "session/set_config_option",
                        params.put("configId", choice.option()).put("value", value));
        JsonNode result = reply.orElseThrow();
        current.put(setting, value);
        optionsChanged(result);
    }

    private List<Value> valuesOf(Setting setting) {
        return choices.getOrDefault(setting, new Choice(null, List.of())).values();
    }

    private List<String> idsOf(Setting setting) {
        return valuesOf(setting).stream().map(Value::id).toList();
    }
}
