package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.optionalInstant;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Reading;
import dev.wardroom.contracts.allowance.Window;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A subscription's windows. An event gives the share used as a fraction, and an answer as a percentage. */
final class ClaudeAllowance {
    private ClaudeAllowance() {}

    static List<Window> ofEvent(JsonNode limit) {
        return windows(
                limit.has("unifiedWindows")
                        ? limit.get("unifiedWindows").propertyStream()
                        : Stream.of(Map.entry(text(limit, "rateLimitType"), limit)),
                100,
                "resetsAt");
    }

    static Reading ofAnswer(JsonNode usage) {
        return Reading.of(
                Provider.CLAUDE,
                windows(usage.path("rate_limits").propertyStream(), 1, "resets_at"),
                usage.path("rate_limits_available").asBoolean()
                        ? "Claude Code could not get the allowance from Anthropic."
                        : "Claude Code is not signed in to a subscription that it can ask about. An API key has no allowance, and a token shows its own during turns.");
    }

    private static List<Window> windows(Stream<Map.Entry<String, JsonNode>> entries, int toPercent, String reset) {
        return entries.filter(entry -> entry.getKey().matches("(five_hour|seven_day)\\w{0,40}")
                        && entry.getValue().path("utilization").isNumber())
                .map(entry -> new Window(
                        entry.getKey()
                                .replace("five_hour", "5 hours")
                                .replace("seven_day", "Week")
                                .replaceFirst("_", ", ")
                                .replace('_', ' '),
                        entry.getValue().get("utilization").asDouble() * toPercent,
                        optionalInstant(entry.getValue(), reset)))
                .toList();
    }
}
