package dev.wardroom.runner.hermes;

import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Usage;
import dev.wardroom.runner.harness.HarnessFailure;
import java.time.Instant;
import java.util.Set;

/** What a turn used, and why it failed. */
final class HermesOutcomes {
    private static final Set<String> LIMITS = Set.of("rate_limit", "free_tier_rate_limited");

    /** Hermes reports running totals. */
    private long tokens;

    private double cost;

    Usage since(JsonNode totals) {
        long tokensNow = totals.path("input").asLong() + totals.path("output").asLong();
        // A fall means that the counters began anew.
        long used = tokensNow < tokens ? tokensNow : tokensNow - tokens;
        tokens = tokensNow;
        Double spent = null;
        if (totals.path("cost_usd").isNumber()) {
            double costNow = totals.path("cost_usd").asDouble();
            spent = costNow < cost ? costNow : costNow - cost;
            cost = costNow;
        }
        return new Usage(optionalLong(totals, "context_used"), optionalLong(totals, "context_max"), spent, used);
    }

    static HarnessFailure failureOf(JsonNode completion) {
        JsonNode surface = completion.path("error_surface");
        String said = requireNonNullElse(optionalText(completion, "error", "text"), "");
        if (text(surface, "layer").equals("auth")) {
            return notSignedIn(said);
        }
        if (LIMITS.contains(text(surface, "code")) || surface.hasNonNull("usage_limit")) {
            Long reset = optionalLong(surface, "resets_at");
            return HarnessFailure.rateLimited(
                    HermesAdapter.NAME, reset == null ? null : Instant.ofEpochSecond(reset), said);
        }
        return HarnessFailure.turnFailed(HermesAdapter.NAME, said);
    }

    static HarnessFailure notSignedIn(String said) {
        return HarnessFailure.notSignedIn(HermesAdapter.NAME, "Run `hermes model` for its login", said);
    }
}
