package dev.wardroom.runner.allowance;

import static dev.wardroom.runner.harness.Frames.optionalInstant;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Reading;
import dev.wardroom.contracts.allowance.Window;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.outbound.Call;
import dev.wardroom.platform.outbound.CallAnswer;
import dev.wardroom.platform.outbound.CallFailure;
import dev.wardroom.platform.outbound.GuardedHttp;
import dev.wardroom.runner.harness.HarnessFailure;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The plans that are read with a key among an agent's variables. The key goes to its provider and nowhere else. */
@Singleton
class KeyedPlans {

    private static final int UNLIMITED_OR_NOT_IN_PLAN = 3;
    private static final List<Map.Entry<String, String>> GO_WINDOWS =
            List.of(Map.entry("rolling", "5 hours"), Map.entry("weekly", "Week"), Map.entry("monthly", "Month"));

    private final GuardedHttp http;
    private final AllowanceSettings settings;

    KeyedPlans(GuardedHttp http, AllowanceSettings settings) {
        this.http = http;
        this.settings = settings;
    }

    List<Reading> read(Map<String, String> variables) {
        List<Reading> readings = new ArrayList<>();
        (standsInForAnthropic(variables)
                        ? key(variables, "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "MINIMAX_API_KEY")
                        : key(variables, "MINIMAX_API_KEY"))
                .ifPresent(key -> readings.add(ask(Provider.MINIMAX, settings.minimaxUrl(), key, KeyedPlans::minimax)));
        key(variables, "OPENCODE_API_KEY")
                .ifPresent(key ->
                        readings.add(ask(Provider.OPENCODE_GO, settings.opencodeUrl(), key, KeyedPlans::openCodeGo)));
        return readings;
    }

    /** Whether Claude Code is pointed at MiniMax, so that its key is MiniMax's. */
    boolean standsInForAnthropic(Map<String, String> variables) {
        return variables
                .getOrDefault("ANTHROPIC_BASE_URL", "")
                .strip()
                .startsWith(settings.minimaxUrl().resolve("/").toString());
    }

    private static Optional<String> key(Map<String, String> variables, String... names) {
        return Stream.of(names)
                .map(name -> variables.getOrDefault(name, "").strip())
                .filter(key -> !key.isEmpty())
                .findFirst();
    }

    private Reading ask(Provider provider, URI url, String key, Function<JsonNode, Reading> reader) {
        if (!key.matches("\\p{Graph}+")) {
            return Reading.missing(
                    provider, "The key has a space or another character that no key has. Enter it again.");
        }
        try {
            // A write follows no redirect, so the leave to call a private address holds for this setting alone.
            CallAnswer answer = http.write(new Call("GET", url, Map.of("Authorization", "Bearer " + key), null, true));
            return answer.success()
                    ? reader.apply(Json.MAPPER.readTree(answer.body()))
                    : Reading.missing(provider, refusal(url, answer.status()));
        } catch (CallFailure e) {
            return Reading.missing(provider, e.text());
        } catch (JsonProcessingException e) {
            return Reading.missing(provider, url.getHost() + " did not answer with JSON.");
        }
    }

    private static String refusal(URI url, int status) {
        return switch (status) {
            case 401 -> url.getHost() + " does not accept the agent's key.";
            case 403 -> url.getHost() + " has no subscription for the agent's key.";
            default -> url.getHost() + " answered " + status + ".";
        };
    }

    static Reading minimax(JsonNode answer) {
        JsonNode status = answer.path("base_resp");
        if (status.path("status_code").asInt() != 0) {
            return Reading.missing(
                    Provider.MINIMAX,
                    "MiniMax refused the question." + HarnessFailure.quoting(text(status, "status_msg")));
        }

        List<Window> windows = new ArrayList<>();
        for (JsonNode model : answer.path("model_remains")) {
            String suffix = text(model, "model_name").equals("general") ? "" : ", " + text(model, "model_name");
            Long start = optionalLong(model, "start_time");
            Long end = optionalLong(model, "end_time");
            String interval = start == null || end == null ? "Interval" : Window.nameOf(Duration.ofMillis(end - start));
            minimaxWindow(model, interval + suffix, "current_interval", "end_time")
                    .ifPresent(windows::add);
            minimaxWindow(model, "Week" + suffix, "current_weekly", "weekly_end_time")
                    .ifPresent(windows::add);
        }
        return Reading.of(Provider.MINIMAX, windows, "MiniMax reports no limited plan for the agent's key.");
    }

    /** MiniMax counts what remains, and in milliseconds. */
    private static Optional<Window> minimaxWindow(JsonNode model, String name, String prefix, String endField) {
        JsonNode remaining = model.path(prefix + "_remaining_percent");
        if (!remaining.isNumber() || model.path(prefix + "_status").asInt() == UNLIMITED_OR_NOT_IN_PLAN) {
            return Optional.empty();
        }
        long end = model.path(endField).asLong();
        return Optional.of(new Window(name, 100 - remaining.asDouble(), end > 0 ? Instant.ofEpochMilli(end) : null));
    }

    private static Reading openCodeGo(JsonNode answer) {
        List<Window> windows = new ArrayList<>();
        for (Map.Entry<String, String> known : GO_WINDOWS) {
            JsonNode window = answer.path("usage").path(known.getKey());
            if (window.path("percent").isNumber()) {
                windows.add(new Window(
                        known.getValue(), window.get("percent").asDouble(), optionalInstant(window, "resetsAt")));
            }
        }
        return Reading.of(Provider.OPENCODE_GO, windows, "OpenCode's answer has no usage in it.");
    }
}
