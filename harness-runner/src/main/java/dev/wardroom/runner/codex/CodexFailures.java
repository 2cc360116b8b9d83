package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sense of Codex's errors. */
final class CodexFailures {
    private static final String NAME = CodexAdapter.PRODUCT.name();
    /** Without a network, Codex retries for ever. */
    private static final Duration RETRY_PATIENCE = Duration.ofMinutes(3);

    private final Workplace workplace;
    private @Nullable Instant limitReset;
    private @Nullable Instant retryingSince;

    CodexFailures(Workplace workplace) {
        this.workplace = workplace;
    }

    static String wordsOf(JsonNode error) {
        return requireNonNullElse(optionalText(error, "additionalDetails", "message"), "");
    }

    void limitsUpdated(JsonNode limits) {
        limitReset = Stream.of(limits.path("primary"), limits.path("secondary"))
                .filter(window -> window.path("usedPercent").asDouble() >= 100 && window.hasNonNull("resetsAt"))
                .map(window -> Instant.ofEpochSecond(window.get("resetsAt").asLong()))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    void progressed() {
        retryingSince = null;
    }

    /** @return a failure once the retries have gone on for too long */
    Optional<HarnessFailure> retried(JsonNode error) {
        retryingSince = requireNonNullElse(retryingSince, Instant.now());
        return Instant.now().isBefore(retryingSince.plus(RETRY_PATIENCE))
                ? Optional.empty()
                : Optional.of(new HarnessFailure(
                        "model_unreachable",
                        NAME + " could not reach its model for " + RETRY_PATIENCE.toMinutes()
                                + " minutes. Check the host's network and proxy, then send a message to carry on. "
                                + wordsOf(error)));
    }

    /** Its {@code codexErrorInfo} is a name, or an object with the HTTP status under a name. */
    HarnessFailure of(JsonNode error) {
        String name = text(error, "codexErrorInfo");
        int httpStatus = error.path("codexErrorInfo").findPath("httpStatusCode").asInt();
        String said = text(error, "message");
        if (httpStatus == 401 || name.equals("unauthorized")) {
            return HarnessFailure.notSignedIn(CodexAdapter.PRODUCT, workplace, said);
        }
        return httpStatus == 429 || name.equals("usageLimitExceeded") || name.equals("rateLimitExceeded")
                ? HarnessFailure.rateLimited(NAME, limitReset, said)
                : HarnessFailure.turnFailed(NAME, said);
    }
}
