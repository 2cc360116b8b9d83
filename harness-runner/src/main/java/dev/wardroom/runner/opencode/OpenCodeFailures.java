package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** OpenCode's errors, as failures that say what to do. */
final class OpenCodeFailures {
    /** It would wait for as long as a provider asks, even for days. */
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(3);

    private OpenCodeFailures() {}

    static HarnessFailure of(JsonNode error, Workplace workplace) {
        int status = error.path("data").path("statusCode").asInt();
        String said = wordsOf(error);
        if (status == 401 || text(error, "name").equals("ProviderAuthError")) {
            return HarnessFailure.notSignedIn(OpenCodeAdapter.PRODUCT, workplace, said);
        }
        return status == 429
                ? HarnessFailure.rateLimited(OpenCodeAdapter.NAME, null, said)
                : HarnessFailure.turnFailed(OpenCodeAdapter.NAME, said);
    }

    /** A retry that is so far off that it is a provider's limit. */
    static Optional<HarnessFailure> ofRetry(JsonNode status) {
        return Optional.of(Instant.ofEpochMilli(status.path("next").asLong()))
                .filter(Instant.now().plus(LONGEST_RETRY)::isBefore)
                .map(next -> HarnessFailure.rateLimited(OpenCodeAdapter.NAME, next, text(status, "message")));
    }

    /** Only the first line: the rest is a stack, or a configuration file with its keys. */
    static String wordsOf(JsonNode error) {
        JsonNode data = error.has("data") ? error.path("data") : error;
        String message = text(data, "message").strip().lines().findFirst().orElse("");
        return data.has("path") || message.isEmpty()
                ? (text(error, "name") + " " + text(data, "path")).strip()
                : message;
    }
}
