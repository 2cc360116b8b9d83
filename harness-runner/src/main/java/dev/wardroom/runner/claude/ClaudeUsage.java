package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Usage;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class ClaudeUsage {
    private @Nullable Long contextTokens;
    private String model = "";
    /** Unknown after a resume, which may or may not carry the old total over. */
    private @Nullable Double totalCost;

    ClaudeUsage(boolean resumed) {
        totalCost = resumed ? null : Double.valueOf(0);
    }

    /** A result sums all the requests of its turn, so the size of the context is that of the last message. */
    void observe(JsonNode message) {
        long tokens = sum(
                message.path("usage"),
                "input_tokens",
                "cache_creation_input_tokens",
                "cache_read_input_tokens",
                "output_tokens");
        if (tokens > 0) {
            contextTokens = tokens;
            model = text(message, "model");
        }
    }

    void compacted(JsonNode metadata) {
        contextTokens = optionalLong(metadata, "post_tokens");
    }

    Usage of(JsonNode result) {
        // The key may carry a suffix such as "[1m]" that the message's model lacks.
        Long window = result.path("modelUsage")
                .propertyStream()
                .filter(entry -> !model.isEmpty() && entry.getKey().startsWith(model))
                .map(entry -> optionalLong(entry.getValue(), "contextWindow"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new Usage(contextTokens, window, spent(result), tokens(result));
    }

    /** The first counts subagents too, but older versions lack it. */
    private static @Nullable Long tokens(JsonNode result) {
        if (result.has("model_usage_since_last_result")) {
            return result.get("model_usage_since_last_result")
                    .valueStream()
                    .mapToLong(usage -> sum(usage, "inputTokens", "cacheCreationInputTokens", "outputTokens"))
                    .sum();
        }
        return result.has("usage")
                ? Long.valueOf(sum(result.get("usage"), "input_tokens", "cache_creation_input_tokens", "output_tokens"))
                : null;
    }

    private static long sum(JsonNode usage, String... fields) {
        return Stream.of(fields).mapToLong(field -> usage.path(field).asLong()).sum();
    }

    private @Nullable Double spent(JsonNode result) {
        if (result.has("model_usage_since_last_result")) {
            return result.get("model_usage_since_last_result")
                    .valueStream()
                    .mapToDouble(usage -> usage.path("costUSD").asDouble())
                    .sum();
        }
        if (!result.has("total_cost_usd")) {
            return null;
        }
        Double before = totalCost;
        double total = result.get("total_cost_usd").asDouble();
        totalCost = total;
        if (before == null) {
            return null;
        }
        return total < before ? total : total - before;
    }
}
