package dev.wardroom.runner.harness;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.Replies.Reply;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** JSON-RPC 2.0 over a wire, in both directions. */
public final class JsonRpc {
    public static final int METHOD_NOT_FOUND = -32601;

    private static final int DENIED = -32001;

    public interface Handler {
        void onNotification(String method, JsonNode params);

        void onRequest(JsonNode id, String method, JsonNode params);
    }

    private final Wire wire;
    private final Consumer<HarnessEvent> events;
    private final Replies replies = new Replies();

    public JsonRpc(Wire wire, Consumer<HarnessEvent> events) {
        this.wire = wire;
        this.events = events;
    }

    /** How Wardroom introduces itself. The version is that of its use of these protocols. */
    public static ObjectNode clientInfo() {
        return object("name", "wardroom", "title", "Wardroom", "version", "1");
    }

    public Reply call(String method, ObjectNode params) throws InterruptedException {
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        call(method, params, reply::complete);
        return wire.await(reply);
    }

    public void call(String method, ObjectNode params, Consumer<Reply> handler) {
        send(object("id", replies.expect(handler), "method", method, "params", params));
    }

    public void tell(String method, @Nullable ObjectNode params) {
        send(object("method", method, "params", params));
    }

    public void answer(JsonNode id, ObjectNode result) {
        send(object("id", id, "result", result));
    }

    public void refuse(JsonNode id, int code, String message) {
        send(object("id", id, "error", object("code", code, "message", message)));
    }

    /** A generic card for a request that the adapter does not know. */
    public Request unknown(JsonNode id, String method, JsonNode params) {
        return Request.other(id.asText(), method, params, decision -> {
            if (decision.allowed()) {
                answer(id, object());
            } else {
                refuse(id, DENIED, Request.denial(decision));
            }
        });
    }

    /** Each side numbers its own requests, so only {@code method} tells a request from a reply. */
    public void receive(JsonNode frame, Handler handler) {
        if (frame.has("method") && frame.hasNonNull("id")) {
            handler.onRequest(frame.get("id"), text(frame, "method"), frame.path("params"));
        } else if (frame.has("method")) {
            handler.onNotification(text(frame, "method"), frame.path("params"));
        } else if (frame.hasNonNull("id")) {
            JsonNode error = frame.path("error");
            String said = (text(error, "message") + " " + text(error.path("data"), "details")).strip();
            replies.deliver(
                    text(frame, "id"),
                    new Reply(
                            frame.path("result"),
                            error.isObject() ? said : null,
                            error.path("code").asInt()));
        } else {
            events.accept(HarnessEvent.unrecognized("", frame));
        }
    }

    private void send(ObjectNode frame) {
        wire.send(frame.put("jsonrpc", "2.0"));
    }
}
