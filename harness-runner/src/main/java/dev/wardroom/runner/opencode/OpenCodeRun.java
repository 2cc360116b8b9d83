package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Replies;
import dev.wardroom.runner.harness.Workplace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One turn's work in OpenCode. Its idle events cannot end a turn: after an error or an abort the first comes while it is
 * still at work, and one that fails early sends none. So a prompt is sent by the request that answers when the work is
 * done, and then a mark is sent through the event stream, which arrives behind all that the turn has caused.
 *
 * <p>Every call is made under the conversation's lock.
 */
final class OpenCodeRun {
    private final OpenCodeServer server;
    private final Object lock;
    private final String sessionPath;
    private final Deque<CompletableFuture<Boolean>> unconfirmed = new ArrayDeque<>();
    private final Set<String> userMessages = new HashSet<>();
    private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(false);
    private int underWay;
    private String mark = "";
    private String lastUserMessage = "";
    private @Nullable JsonNode firstError;
    private Replies.Reply lastReply = new Replies.Reply(object(), null, 0);
    private boolean steered;
    private boolean interrupting;
    private @Nullable HarnessFailure givenUp;

    OpenCodeRun(OpenCodeServer server, String session, Object lock) {
        this.server = server;
        this.lock = lock;
        sessionPath = OpenCodeSessions.path(session);
    }

    /** @return whether OpenCode has stored the message */
    CompletableFuture<Boolean> send(String route, JsonNode body) {
        latest = post(route, body);
        return latest;
    }

    /** Only once the message before it is stored, since two requests that are under way can change places. */
    CompletableFuture<Boolean> steer(JsonNode body) {
        steered = true;
        latest = latest.thenCompose(
                stored -> stored && !interrupting ? post("/message", body) : CompletableFuture.completedFuture(false));
        return latest;
    }

    private CompletableFuture<Boolean> post(String route, JsonNode body) {
        CompletableFuture<Boolean> stored = new CompletableFuture<>();
        unconfirmed.add(stored);
        underWay++;
        mark = "";
        server.post(sessionPath + route, body, this::answered);
        return stored;
    }

    /** Has OpenCode answer what it has stored. A message without parts is never confirmed. */
    @SuppressWarnings("CollectionUndefinedEquality") // It is that very future that is removed.
    void nudge(JsonNode emptyMessage) {
        unconfirmed.remove(post("/message", emptyMessage));
    }

    private void answered(Replies.Reply reply) {
        synchronized (lock) {
            lastReply = reply;
            if (--underWay == 0) {
                mark = UUID.randomUUID().toString();
                server.post("/tui/show-toast", object("message", mark, "variant", "info"), _ -> {});
            }
        }
    }

    boolean endsAt(String toast) {
        return !mark.isEmpty() && mark.equals(toast);
    }

    void userSaid(JsonNode part) {
        String message = text(part, "messageID");
        if (userMessages.add(message)) {
            lastUserMessage = message;
            CompletableFuture<Boolean> stored = part.path("synthetic").asBoolean() ? null : unconfirmed.poll();
            if (stored != null) {
                stored.complete(true);
            }
        }
    }

    void errorSeen(JsonNode error) {
        if (firstError == null) {
            firstError = error;
        }
    }

    /** An abort that comes before the work has begun stops nothing. */
    void wentBusy() {
        if (interrupting) {
            interrupt();
        }
    }

    void interrupt() {
        interrupting = true;
        server.post(sessionPath + "/abort", object(), _ -> {});
    }

    void giveUp(HarnessFailure failure) {
        givenUp = failure;
        interrupt();
    }

    boolean isInterrupting() {
        return interrupting;
    }

    /** True, once, if a message came just as the work was ending, so that it was stored but not answered. */
    boolean missedASteer() {
        JsonNode last = lastReply.result().path("info");
        boolean missed = steered
                && !interrupting
                && last.has("parentID")
                && !last.has("error")
                && !text(last, "parentID").equals(lastUserMessage);
        steered = false;
        return missed;
    }

    HarnessEvent end(Workplace workplace) {
        unconfirmed.forEach(stored -> stored.complete(false));
        if (givenUp != null) {
            return new HarnessEvent.TurnFailed(givenUp);
        }
        JsonNode error = lastReply.result().path("info").path("error");
        if (interrupting || text(error, "name").equals("MessageAbortedError")) {
            return new HarnessEvent.TurnFinished(TurnStatus.INTERRUPTED);
        }
        String refusal = lastReply.error();
        // Only a prompt's reply has the message that tells whether the work got over an error.
        if (firstError != null && !lastReply.result().has("info")) {
            return new HarnessEvent.TurnFailed(OpenCodeFailures.of(firstError, workplace));
        }
        if (refusal != null) {
            return new HarnessEvent.TurnFailed(HarnessFailure.turnFailed(OpenCodeAdapter.NAME, refusal));
        }
        return error.isObject()
                ? new HarnessEvent.TurnFailed(OpenCodeFailures.of(error, workplace))
                : new HarnessEvent.TurnFinished(TurnStatus.COMPLETED);
    }

    /** OpenCode is gone, and may or may not have stored what it did not confirm. */
    void abandon() {
        unconfirmed.forEach(stored -> stored.cancel(false));
    }
}
