package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.optionalLong;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Usage;
import java.util.HashMap;
import java.util.Map;

/** Counts each of Codex's requests once, for the chat's thread and its subagents' alike. */
final class CodexUsage {
    private final Map<String, Long> totals = new HashMap<>();

    /**
     * @param own whether the thread is the chat's, whose context the meter shows
     * @param working false for what Codex repeats of an earlier life when a thread is resumed
     */
    Usage of(String thread, JsonNode usage, boolean own, boolean working) {
        long total = usage.path("total").path("totalTokens").asLong();
        JsonNode last = usage.path("last");
        boolean fresh = !Long.valueOf(total).equals(totals.put(thread, total)) && working;
        long used = last.path("inputTokens").asLong()
                - last.path("cachedInputTokens").asLong()
                + last.path("outputTokens").asLong();
        return new Usage(
                own ? optionalLong(last, "totalTokens") : null,
                own ? optionalLong(usage, "modelContextWindow") : null,
                null,
                fresh ? Long.valueOf(used) : null);
    }
}
