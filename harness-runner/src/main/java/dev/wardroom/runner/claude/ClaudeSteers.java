package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The steered messages that the CLI holds. It takes one up at the next tool result, or else in a turn of its own as
 * soon as the running one has ended, and says so only then. Its conversation's lock guards it.
 */
final class ClaudeSteers {
    private final Map<String, CompletableFuture<Boolean>> held = new HashMap<>();
    private boolean followable;

    /** An older CLI does not say what became of a message. */
    boolean followable() {
        return followable;
    }

    boolean anyHeld() {
        return !held.isEmpty();
    }

    CompletableFuture<Boolean> expect(String id) {
        return held.computeIfAbsent(id, _ -> new CompletableFuture<>());
    }

    void lifecycle(JsonNode frame) {
        followable = true;
        String state = text(frame, "state");
        CompletableFuture<Boolean> taken = state.equals("queued") ? null : held.remove(text(frame, "command_uuid"));
        if (taken == null) {
            return;
        }
        switch (state) {
            case "started", "completed" -> taken.complete(true);
            case "cancelled" -> taken.complete(false);
            default -> taken.completeExceptionally(new IllegalStateException(state));
        }
    }
}
