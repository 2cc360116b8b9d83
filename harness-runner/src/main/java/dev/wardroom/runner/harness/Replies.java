package dev.wardroom.runner.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The requests that a CLI has yet to answer. */
public final class Replies {
    /** A CLI's answer to a request. */
    public record Reply(JsonNode result, @Nullable String error, int errorCode) {
        public JsonNode orElseThrow(Function<String, HarnessFailure> failure) {
            if (error != null) {
                throw failure.apply(error);
            }
            return result;
        }

        public JsonNode orElseThrow() {
            return orElseThrow(said -> new HarnessFailure(
                    "harness_refused",
                    "The CLI refused a request. Check the chat's settings, or update the CLI, then try again."
                            + HarnessFailure.quoting(said)));
        }
    }

    private final AtomicLong lastId = new AtomicLong();
    private final Map<String, Consumer<Reply>> handlers = new ConcurrentHashMap<>();

    /** @return the id for a new request, whose handler runs in order with the CLI's other frames */
    public long expect(Consumer<Reply> handler) {
        long id = lastId.incrementAndGet();
        handlers.put(Long.toString(id), handler);
        return id;
    }

    public void deliver(String id, Reply reply) {
        Consumer<Reply> handler = handlers.remove(id);
        if (handler != null) {
            handler.accept(reply);
        }
    }
}
