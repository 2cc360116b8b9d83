package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.JsonRpc;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The steered messages that Codex has yet to take up. Its conversation's lock guards it. */
final class CodexSteers {
    private final JsonRpc rpc;
    private final Map<String, CompletableFuture<Boolean>> outcomes = new HashMap<>();

    /** Those that wait for their turn to get its id. */
    private final Map<String, List<ObjectNode>> unsent = new LinkedHashMap<>();

    CodexSteers(JsonRpc rpc) {
        this.rpc = rpc;
    }

    CompletableFuture<Boolean> add(List<ObjectNode> input) {
        String id = UUID.randomUUID().toString();
        unsent.put(id, input);
        return outcomes.computeIfAbsent(id, _ -> new CompletableFuture<>());
    }

    void send(String threadId, String turnId) {
        unsent.forEach((id, input) -> rpc.call(
                "turn/steer",
                object("threadId", threadId, "expectedTurnId", turnId, "clientUserMessageId", id, "input", input),
                reply -> {
                    if (reply.error() != null) {
                        settle(id, false);
                    }
                }));
        unsent.clear();
    }

    void heard(JsonNode userMessage) {
        settle(text(userMessage, "clientId"), true);
    }

    void turnEnded() {
        unsent.keySet().forEach(id -> settle(id, false));
        unsent.clear();
        List<String> sent = List.copyOf(outcomes.keySet());
        if (!sent.isEmpty()) {
            // A refusal of one that came too late may still be on its way, and comes before this reply.
            rpc.call(
                    "thread/loaded/list",
                    object(),
                    _ -> sent.stream()
                            .map(outcomes::remove)
                            .filter(Objects::nonNull)
                            .forEach(outcome -> outcome.completeExceptionally(
                                    new IllegalStateException("The turn ended without a word of the message"))));
        }
    }

    private void settle(String id, boolean taken) {
        Optional.ofNullable(outcomes.remove(id)).ifPresent(outcome -> outcome.complete(taken));
    }
}
