package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.Replies;
import dev.wardroom.runner.harness.Replies.Reply;
import dev.wardroom.runner.harness.Wire;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Control requests and their responses, in both directions. */
final class ClaudeControl {
    private final Wire wire;
    private final Replies replies = new Replies();

    ClaudeControl(Wire wire) {
        this.wire = wire;
    }

    Reply call(String subtype, ObjectNode fields) throws InterruptedException {
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        call(subtype, fields, reply::complete);
        return wire.await(reply);
    }

    void call(String subtype, ObjectNode fields, Consumer<Reply> handler) {
        String id = Long.toString(replies.expect(handler));
        wire.send(object("type", "control_request", "request_id", id, "request", fields.put("subtype", subtype)));
    }

    void receive(JsonNode response) {
        String error = text(response, "subtype").equals("error") ? text(response, "error") : null;
        replies.deliver(text(response, "request_id"), new Reply(response.path("response"), error, 0));
    }

    void answer(String id, ObjectNode response) {
        respond(object("subtype", "success", "request_id", id, "response", response));
    }

    void refuse(String id, String error) {
        respond(object("subtype", "error", "request_id", id, "error", error));
    }

    private void respond(ObjectNode response) {
        wire.send(object("type", "control_response", "response", response));
    }
}
