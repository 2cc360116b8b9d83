package dev.wardroom.runner.acp;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.host.AgentOptions;
import dev.wardroom.runner.harness.Conversation;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.JsonRpc;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.harness.Replies.Reply;
import dev.wardroom.runner.harness.Wire;
import dev.wardroom.runner.harness.Workplace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class AcpConversation implements Conversation, JsonRpc.Handler {
    private static final int VERSION = 1;
    private static final int AUTH_REQUIRED = -32000;

    private final String name;
    private final Workplace workplace;
    private final Consumer<HarnessEvent> events;
    private final JsonRpc rpc;
    private final AcpUpdates updates;
    private final Set<JsonNode> openPermissions = new HashSet<>();

    private volatile JsonNode capabilities = object();
    private volatile String sessionId = "";
    /** Until the first prompt, updates are the history that session/load replays, which the chat already has. */
    private boolean replaying = true;

    private boolean prompted;
    private boolean stored;

    AcpConversation(String name, Wire wire, Workplace workplace, Consumer<HarnessEvent> events) {
        this.name = name;
        this.workplace = workplace;
        this.events = events;
        rpc = new JsonRpc(wire, events);
        updates = new AcpUpdates(events);
        stored = workplace.resume() != null;
    }

    @Override
    public AgentOptions options() throws InterruptedException {
        shakeHands();
        return new AgentOptions(
                List.of(),
                List.of(PermissionMode.ASK, PermissionMode.ACCEPT_EDITS, PermissionMode.FULL),
                takesPictures(),
                AcpAdapter.CAPABILITIES);
    }

    @Override
    public void open() throws InterruptedException {
        shakeHands();
        ObjectNode session = object("cwd", workplace.folder(), "mcpServers", List.of());
        String resume = workplace.resume();
        if (resume == null) {
            Reply reply = rpc.call("session/new", session);
            sessionId = text(reply.orElseThrow(said -> failure(reply, said)), "sessionId");
        } else if (capabilities.path("loadSession").asBoolean()) {
            sessionId = resume;
            rpc.call("session/load", session.put("sessionId", resume))
                    .orElseThrow(said -> HarnessFailure.resumeFailed(name, said));
        } else {
            throw new HarnessFailure(
                    "resume_failed", name + " cannot reopen a session once its process has ended. Start a new chat.");
        }
    }

    private void shakeHands() throws InterruptedException {
        JsonNode agent = rpc.call(
                        "initialize",
                        object(
                                "protocolVersion",
                                VERSION,
                                "clientCapabilities",
                                object(),
                                "clientInfo",
                                JsonRpc.clientInfo()))
                .orElseThrow();
        if (agent.path("protocolVersion").asInt() != VERSION) {
            throw new HarnessFailure(
                    "unsupported_protocol",
                    name + " does not speak version 1 of the Agent Client Protocol. Check its command.");
        }
        capabilities = agent.path("agentCapabilities");
    }

    private boolean takesPictures() {
        return capabilities.at("/promptCapabilities/image").asBoolean();
    }

    @Override
    public synchronized void startTurn(Prompt prompt, ChatSettings settings) {
        if (!prompt.pictures().isEmpty() && !takesPictures()) {
            events.accept(new HarnessEvent.TurnFailed(new HarnessFailure(
                    "pictures_unsupported", name + " does not take pictures. Send the message without them.")));
            return;
        }
        replaying = false;
        prompted = true;
        List<ObjectNode> blocks = prompt.blocks(
                picture -> object("type", "image", "mimeType", picture.mediaType(), "data", picture.base64()));
        events.accept(new HarnessEvent.PromptWritten());
        rpc.call("session/prompt", object("sessionId", sessionId, "prompt", blocks), this::turnEnded);
        // The protocol has no receipt for a prompt.
        events.accept(new HarnessEvent.PromptAccepted());
    }

    private void turnEnded(Reply reply) {
        prompted = false;
        String stopReason = text(reply.result(), "stopReason");
        boolean completed = reply.error() == null && stopReason.equals("end_turn");
        updates.endTurn(completed);
        if (reply.error() != null) {
            events.accept(new HarnessEvent.TurnFailed(failure(reply, reply.error())));
            return;
        }
        store();
        if (completed || stopReason.equals("cancelled")) {
            events.accept(new HarnessEvent.TurnFinished(completed ? TurnStatus.COMPLETED : TurnStatus.INTERRUPTED));
        } else {
            events.accept(new HarnessEvent.TurnFailed(HarnessFailure.turnFailed(name, stopReason.replace('_', ' '))));
        }
    }

    private HarnessFailure failure(Reply reply, String said) {
        return switch (reply.errorCode()) {
            case AUTH_REQUIRED, 401 -> HarnessFailure.notSignedIn(name, "Sign it in", said);
            case 429 -> HarnessFailure.rateLimited(name, null, said);
            default -> HarnessFailure.turnFailed(name, said);
        };
    }

    /** The protocol does not say when a session is stored. An agent that has begun to answer has most likely done so. */
    private void store() {
        if (!stored) {
            stored = true;
            events.accept(new HarnessEvent.SessionStored(sessionId));
        }
    }

    @Override
    public synchronized void interrupt() {
        rpc.tell("session/cancel", object("sessionId", sessionId));
        List.copyOf(openPermissions).forEach(id -> choose(id, null));
    }

    @Override
    public synchronized void receive(JsonNode frame) {
        rpc.receive(frame, this);
    }

    @Override
    public void onNotification(String method, JsonNode params) {
        if (!method.equals("session/update")) {
            events.accept(HarnessEvent.unrecognized(method, params));
        } else if (!replaying && updates.apply(params.path("update")) && prompted) {
            store();
        }
    }

    @Override
    public void onRequest(JsonNode id, String method, JsonNode params) {
        if (method.equals("session/request_permission")) {
            openPermissions.add(id);
            JsonNode call = updates.mergeToolCall(params.path("toolCall"));
            events.accept(new HarnessEvent.Asked(AcpTools.request(id.asText(), call, workplace.folder(), decision -> {
                // Never the options for always: remembering is for Wardroom's rules, which can be revoked.
                String wanted = decision.allowed() ? "allow_once" : "reject_once";
                choose(
                        id,
                        params.path("options")
                                .valueStream()
                                .filter(option -> text(option, "kind").equals(wanted))
                                .map(option -> text(option, "optionId"))
                                .findFirst()
                                .orElse(null));
            })));
        } else if (method.startsWith("fs/") || method.startsWith("terminal/")) {
            rpc.refuse(id, JsonRpc.METHOD_NOT_FOUND, "This client does not offer " + method + ".");
        } else {
            events.accept(new HarnessEvent.Asked(rpc.unknown(id, method, params)));
        }
    }

    private synchronized void choose(JsonNode id, @Nullable String optionId) {
        if (openPermissions.remove(id)) {
            rpc.answer(
                    id,
                    object(
                            "outcome",
                            object("outcome", optionId == null ? "cancelled" : "selected", "optionId", optionId)));
        }
    }
}
