package dev.wardroom.runner.hermes;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.NoticeLevel;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

final class HermesConversation implements Conversation, JsonRpc.Handler {
    private static final String NAME = HermesAdapter.NAME;
    private static final int FOLLOW_UP_SECONDS = 5;
    private static final int BUSY = 4009;
    private static final int BUSY_ATTEMPTS = 50;
    /** Of an event's type. These tell Hermes's own interfaces what to paint, or repeat what others have said. */
    private static final Set<String> ROUTINE = Set.of(
            "agent",
            "approval",
            "browser",
            "cron",
            "gateway",
            "groups",
            "moa",
            "notification",
            "pairing",
            "pet",
            "platforms",
            "projects",
            "reaction",
            "reasoning",
            "review",
            "session",
            "sessions",
            "setup",
            "skills",
            "skin",
            "status",
            "subagent",
            "terminal",
            "thinking",
            "tip",
            "tool");

    private final Wire wire;
    private final Workplace workplace;
    private final Consumer<HarnessEvent> events;
    private final JsonRpc rpc;
    private final HermesItems items;
    private final HermesSettings settings;
    private final HermesOutcomes outcomes = new HermesOutcomes();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    /** Those that Hermes holds, to go to the model with the next tool result or else as a turn of their own. */
    private final List<CompletableFuture<Boolean>> steers = new ArrayList<>();

    /** The session's id in this process. The stored one is another, and may change when it is compressed. */
    private volatile String session = "";

    private String storedId = "";
    private boolean stored;
    private boolean inTurn;
    /** Our prompt waits behind a turn that is ending, whose end is not ours. */
    private boolean waiting;

    private long ended;
    private boolean began;
    private boolean interrupted;
    /** The turn has ended, but is held open for the one that Hermes makes of the steers that were left. */
    private boolean lingering;

    HermesConversation(Wire wire, Workplace workplace, Consumer<HarnessEvent> events) {
        this.wire = wire;
        this.workplace = workplace;
        this.events = events;
        rpc = new JsonRpc(wire, events);
        items = new HermesItems(events);
        settings = new HermesSettings(rpc, workplace.resume() != null);
    }

    @Override
    public AgentOptions options() throws InterruptedException {
        shakeHands();
        return new AgentOptions(settings.models(), List.of(PermissionMode.FULL), true, HermesAdapter.CAPABILITIES);
    }

    /** Its gateway asks only about commands that it finds dangerous, and never about an edit. */
    @Override
    public boolean needsFullAccess() {
        return true;
    }

    @Override
    public void open() throws InterruptedException {
        shakeHands();
        JsonNode setup = rpc.call("setup.status", object()).result();
        if (!setup.path("provider_configured").asBoolean(true)) {
            throw HermesOutcomes.notSignedIn("");
        }
        String resume = workplace.resume();
        if (resume == null) {
            adopt(rpc.call("session.create", object("cwd", workplace.folder())).orElseThrow(), false);
            return;
        }
        JsonNode resumed = rpc.call("session.resume", object("session_id", resume))
                .orElseThrow(said -> HarnessFailure.resumeFailed(NAME, said));
        ObjectNode live = object("session_id", text(resumed, "session_id"));
        if (resumed.hasNonNull("auto_continue")) {
            // After a crash Hermes takes the broken turn up again by itself, which nobody has asked for.
            rpc.call("session.interrupt", live).orElseThrow();
        }
        if (workplace.fork()) {
            adopt(rpc.call("session.branch", live).orElseThrow(), true);
        } else {
            adopt(
                    live.put("stored_session_id", requireNonNullElse(optionalText(resumed, "session_key"), resume)),
                    true);
        }
    }

    private void shakeHands() throws InterruptedException {
        wire.await(ready);
        rpc.call("client.capabilities", object("server_requests", true))
                .orElseThrow(
                        _ -> new HarnessFailure(
                                "unsupported_protocol",
                                "This Hermes is too old for its gateway to be used. Run `hermes update`, or use Hermes over ACP."));
    }

    private synchronized void adopt(JsonNode opened, boolean isStored) {
        session = text(opened, "session_id");
        storedId = text(opened, "stored_session_id");
        if (isStored) {
            store();
        }
    }

    private void store() {
        stored = true;
        events.accept(new HarnessEvent.SessionStored(storedId));
    }

    @Override
    public void startTurn(Prompt prompt, ChatSettings chosen) throws InterruptedException {
        settings.apply(session, chosen);
        for (Prompt.Picture picture : prompt.pictures()) {
            rpc.call("image.attach_bytes", params().put("content_base64", picture.base64()))
                    .orElseThrow();
        }
        submit(prompt.text());
    }

    /** Hermes is busy for a moment after a turn's end. Unless marked as queued, a prompt would then redirect that turn. */
    private synchronized void submit(String text) {
        inTurn = true;
        began = false;
        interrupted = false;
        events.accept(new HarnessEvent.PromptWritten());
        rpc.call("prompt.submit", params().put("text", text).put("queued", true), reply -> {
            if (reply.error() != null) {
                events.accept(new HarnessEvent.PromptRefused());
                fail(HarnessFailure.turnFailed(NAME, reply.error()));
            } else {
                waiting = !began && text(reply.result(), "status").equals("queued");
                events.accept(new HarnessEvent.PromptAccepted());
                store();
            }
        });
    }

    @Override
    public synchronized CompletableFuture<Boolean> steer(Prompt prompt) {
        if (!inTurn || lingering || !prompt.pictures().isEmpty()) {
            return CompletableFuture.completedFuture(false);
        }
        CompletableFuture<Boolean> taken = new CompletableFuture<>();
        rpc.call("session.steer", params().put("text", prompt.text()), reply -> {
            if (!text(reply.result(), "status").equals("queued")) {
                taken.complete(false);
                return;
            }
            steers.add(taken);
            if (!inTurn) {
                giveUpSteers();
            }
        });
        return taken;
    }

    @Override
    public void compact(ChatSettings chosen) throws InterruptedException {
        settings.apply(session, chosen);
        events.accept(new HarnessEvent.PromptWritten());
        events.accept(new HarnessEvent.PromptAccepted());
        compress(BUSY_ATTEMPTS);
    }

    /** Hermes refuses for the moment in which it is still busy after a turn. */
    private void compress(int attempts) {
        rpc.call("session.compress", params(), reply -> {
            if (reply.errorCode() == BUSY && attempts > 1) {
                CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(() -> compress(attempts - 1));
            } else {
                compressed(reply);
            }
        });
    }

    private void compressed(Reply reply) {
        JsonNode result = reply.result();
        if (reply.error() != null || !text(result, "status").equals("compressed")) {
            String said = reply.error() != null ? reply.error() : text(result, "message");
            fail(HarnessFailure.turnFailed(NAME, said.isEmpty() ? text(result.path("summary"), "headline") : said));
            return;
        }
        follow(result.path("info"));
        report(result);
        events.accept(HarnessEvent.compacted());
        events.accept(new HarnessEvent.TurnFinished(TurnStatus.COMPLETED));
    }

    @Override
    public synchronized void interrupt() {
        interrupted = true;
        rpc.call("session.interrupt", params(), _ -> {});
    }

    @Override
    public synchronized void receive(JsonNode frame) {
        rpc.receive(frame, this);
    }

    @Override
    public void onNotification(String method, JsonNode params) {
        String type = text(params, "type");
        if (!method.equals("event")) {
            events.accept(HarnessEvent.unrecognized(method, params));
        } else if (type.equals("gateway.ready")) {
            ready.complete(true);
        } else if (!session.isEmpty() && text(params, "session_id").equals(session)) {
            onEvent(type, params.path("payload"));
        }
    }

    private void onEvent(String type, JsonNode payload) {
        switch (type) {
            case "message.start" -> {
                began = true;
                waiting = false;
                if (lingering) {
                    lingering = false;
                    confirmSteers();
                }
                if (!inTurn) {
                    inTurn = true;
                    interrupted = false;
                    events.accept(new HarnessEvent.TurnBegan());
                }
            }
            case "message.complete" -> complete(payload);
            case "session.usage" -> report(payload);
            case "session.info" -> follow(payload);
            case "request.cancel" -> events.accept(new HarnessEvent.Withdrawn(text(payload, "id")));
            case "notice" -> events.accept(HarnessEvent.notice(NoticeLevel.INFO, "hermes", text(payload, "message")));
            case "error" -> onError(text(payload, "message"));
            default -> {
                if (type.equals("tool.complete")) {
                    confirmSteers();
                }
                if (!items.apply(type, payload) && !ROUTINE.contains(type.replaceFirst("\\..*", ""))) {
                    events.accept(HarnessEvent.unrecognized(type, payload));
                }
            }
        }
    }

    /** A turn that Hermes cannot prepare gets only this, and no end. One that would go on is stopped with it. */
    private void onError(String message) {
        if (inTurn) {
            interrupt();
            fail(HarnessFailure.turnFailed(NAME, message));
        } else {
            events.accept(HarnessEvent.notice(NoticeLevel.WARNING, "hermes", message));
        }
    }

    private void complete(JsonNode completion) {
        report(completion);
        String status = text(completion, "status");
        if (!inTurn || (waiting && !interrupted)) {
            return;
        }
        if (status.equals("error")) {
            fail(HermesOutcomes.failureOf(completion));
            return;
        }
        boolean completed = !status.equals("interrupted");
        items.endTurn(completed ? text(completion, "text") : null);
        if (completed && !steers.isEmpty()) {
            endUnlessItGoesOn();
        } else {
            end(new HarnessEvent.TurnFinished(completed ? TurnStatus.COMPLETED : TurnStatus.INTERRUPTED));
        }
    }

    /** Nothing says whether a steer was used up. If Hermes does go on later, that shows as a turn of its own. */
    private void endUnlessItGoesOn() {
        lingering = true;
        long turn = ended;
        CompletableFuture.delayedExecutor(FOLLOW_UP_SECONDS, TimeUnit.SECONDS).execute(() -> {
            synchronized (this) {
                if (ended == turn && lingering) {
                    end(new HarnessEvent.TurnFinished(TurnStatus.COMPLETED));
                }
            }
        });
    }

    private void fail(HarnessFailure failure) {
        items.endTurn(null);
        end(new HarnessEvent.TurnFailed(failure));
    }

    private void end(HarnessEvent outcome) {
        inTurn = false;
        waiting = false;
        lingering = false;
        ended++;
        giveUpSteers();
        events.accept(outcome);
    }

    private void confirmSteers() {
        steers.forEach(steer -> steer.complete(true));
        steers.clear();
    }

    private void giveUpSteers() {
        steers.forEach(steer -> steer.completeExceptionally(HarnessFailure.turnFailed(NAME, "")));
        steers.clear();
    }

    private void report(JsonNode holder) {
        if (holder.path("usage").isObject()) {
            events.accept(new HarnessEvent.UsageSeen(outcomes.since(holder.path("usage"))));
        }
    }

    private void follow(JsonNode info) {
        String id = optionalText(info, "stored_session_id");
        if (stored && id != null && !id.equals(storedId)) {
            storedId = id;
            store();
        }
    }

    /** Passwords and the desktop's own requests are refused, which Hermes takes as no answer. */
    @Override
    public void onRequest(JsonNode id, String method, JsonNode params) {
        Consumer<ObjectNode> answer = result -> rpc.answer(id, result);
        switch (method) {
            case "approval" ->
                events.accept(new HarnessEvent.Asked(
                        HermesRequests.approval(id.asText(), params, workplace.folder(), answer)));
            case "clarify" ->
                events.accept(new HarnessEvent.Asked(HermesRequests.clarify(id.asText(), params, answer)));
            default -> rpc.refuse(id, JsonRpc.METHOD_NOT_FOUND, "This client does not offer " + method + ".");
        }
    }

    private ObjectNode params() {
        return object("session_id", session);
    }
}
