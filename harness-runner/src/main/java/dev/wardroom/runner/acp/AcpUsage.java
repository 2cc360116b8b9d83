package dev.wardroom.runner.acp;

import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Usage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An agent's figures, as what was used since its last report. */
final class AcpUsage {
    /** The session's running total. That of an imported session is unknown until it is reported. */
    private @Nullable Double cost;

    AcpUsage(@Nullable Double costSoFar) {
        cost = costSoFar;
    }

    @Nullable
    Double total() {
        return cost;
    }

    Usage ofUpdate(JsonNode update) {
        Double spent = null;
        JsonNode money = update.path("cost");
        if (text(money, "currency").equals("USD")) {
            double total = money.path("amount").asDouble();
            if (cost != null) {
                // A fall means that the agent counts anew in each process.
                spent = total < cost ? total : total - cost;
            }
            cost = total;
        }
        return new Usage(optionalLong(update, "used"), optionalLong(update, "size"), spent, null);
    }

    /** From the reply to a prompt. Gemini CLI has a field of its own. */
    static Optional<Usage> ofTurn(JsonNode result) {
        return sum(result.path("usage"), "inputTokens", "outputTokens")
                .or(() -> sum(result.at("/_meta/quota/token_count"), "input_tokens", "output_tokens"));
    }

    private static Optional<Usage> sum(JsonNode counts, String input, String output) {
        return counts.isObject()
                ? Optional.of(new Usage(
                        null,
                        null,
                        null,
                        counts.path(input).asLong() + counts.path(output).asLong()))
                : Optional.empty();
    }
}
