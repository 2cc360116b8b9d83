package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.chat.ChatSettings;
import dev.wardroom.contracts.chat.PermissionMode;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.harness.Request;
import dev.wardroom.runner.harness.Workplace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and ends the turns of the chat's own session. Every call is made under the conversation's lock. */
final class OpenCodeTurns {
    private final OpenCodeServer server;
    private final Workplace workplace;
    private final Consumer<HarnessEvent> events;
    private final Object lock;
    private final String session;
    private final OpenCodeSetup setup;

    private ChatSettings settings = ChatSettings.DEFAULT;
    private @Nullable OpenCodeRun run;
    /** Whether the turn waits for a person while OpenCode does nothing. */
    private boolean paused;
    /** Whether OpenCode went to work by itself, as it does when a background subagent reports. */
    private boolean unprompted;

    private int count;

    OpenCodeTurns(
            OpenCodeServer server,
            Workplace workplace,
            Consumer<HarnessEvent> events,
            Object lock,
            String session,
            OpenCodeSetup setup) {
        this.server = server;
        this.workplace = workplace;
        this.events = events;
        this.lock = lock;
        this.session = session;
        this.setup = setup;
    }

    String session() {
        return session;
    }

    OpenCodeModels models() {
        return setup.models();
    }

    boolean isPlanning() {
        return settings.permissionMode() == PermissionMode.PLAN;
    }

    boolean isInterrupting() {
        return run != null && run.isInterrupting();
    }

    void prompt(Prompt prompt, ChatSettings chosen) {
        settings = chosen;
        begin("/message", message(prompt));
    }

    void compact(ChatSettings chosen) {
        settings = chosen;
        begin("/summarize", setup.ofTurn(settings, workplace).path("model"));
    }

    /** @param card given how to answer it, the request that must be allowed first, if there is one */
    void command(
            String name, Prompt arguments, ChatSettings chosen, Function<Consumer<Decision>, Optional<Request>> card) {
        settings = chosen;
        ObjectNode turn = setup.ofTurn(settings, workplace);
        ObjectNode body = Frames.pick(turn, "agent", "variant")
                .put("model", OpenCodeModels.idOf(turn.path("model")))
                .setAll(object(
                        "command",
                        name,
                        "arguments",
                        arguments.text(),
                        "parts",
                        parts(new Prompt("", arguments.pictures()))));
        card.apply(unpausing(decision -> {
                    if (decision.allowed()) {
                        begin("/command", body);
                    } else {
                        events.accept(new HarnessEvent.TurnFinished(TurnStatus.INTERRUPTED));
                    }
                }))
                .ifPresentOrElse(this::pauseFor, () -> begin("/command", body));
    }

    CompletableFuture<Boolean> steer(Prompt prompt) {
        return run == null ? CompletableFuture.completedFuture(false) : run.steer(message(prompt));
    }

    void interrupt() {
        if (paused) {
            paused = false;
            events.accept(new HarnessEvent.TurnFinished(TurnStatus.INTERRUPTED));
        } else if (run != null) {
            run.interrupt();
        } else {
            server.post(OpenCodeSessions.path(session) + "/abort", object(), _ -> {});
        }
    }

    void withRun(Consumer<OpenCodeRun> action) {
        if (run != null) {
            action.accept(run);
        }
    }

    void statusSeen(JsonNode status) {
        String type = text(status, "type");
        if (type.equals("retry")) {
            events.accept(HarnessEvent.retrying(count, text(status, "message")));
            OpenCodeFailures.ofRetry(status).ifPresent(limit -> withRun(running -> running.giveUp(limit)));
        } else if (run != null) {
            if (type.equals("busy")) {
                run.wentBusy();
            }
        } else if (unprompted != type.equals("busy") && !paused) {
            unprompted = !unprompted;
            events.accept(
                    unprompted ? new HarnessEvent.TurnBegan() : new HarnessEvent.TurnFinished(TurnStatus.COMPLETED));
        }
    }

    /** Whether all the work is done, now that this toast has come through. If so, {@link #end} is due. */
    boolean isDoneAt(String toast) {
        if (run == null || !run.endsAt(toast)) {
            return false;
        }
        if (run.missedASteer()) {
            run.nudge(message(new Prompt("", List.of())));
            return false;
        }
        return true;
    }

    void end(@Nullable String plan) {
        HarnessEvent ending = requireNonNull(run).end(workplace);
        run = null;
        count++;
        if (plan != null && ending.equals(new HarnessEvent.TurnFinished(TurnStatus.COMPLETED))) {
            pauseFor(Request.plan("plan", plan, unpausing(this::planDecided)));
        } else {
            events.accept(ending);
        }
    }

    /** To the chat, the plan and what follows from it are one turn. */
    private void planDecided(Decision decision) {
        if (decision.allowed()) {
            prompt(
                    new Prompt("The plan is approved. Implement it.", List.of()),
                    new ChatSettings(settings.model(), settings.effort(), PermissionMode.ASK));
        } else if (Request.reasonOf(decision).isPresent()) {
            prompt(new Prompt(Request.denial(decision), List.of()), settings);
        } else {
            events.accept(new HarnessEvent.TurnFinished(TurnStatus.COMPLETED));
        }
    }

    private void pauseFor(Request request) {
        paused = true;
        events.accept(new HarnessEvent.Asked(request));
    }

    private Consumer<Decision> unpausing(Consumer<Decision> next) {
        return decision -> {
            synchronized (lock) {
                if (paused) {
                    paused = false;
                    next.accept(decision);
                }
            }
        };
    }

    private void begin(String route, JsonNode body) {
        unprompted = false;
        run = new OpenCodeRun(server, session, lock);
        events.accept(new HarnessEvent.PromptWritten());
        CompletableFuture<Void> _ = run.send(route, body).thenAccept(stored -> {
            events.accept(stored ? new HarnessEvent.PromptAccepted() : new HarnessEvent.PromptRefused());
            events.accept(new HarnessEvent.SessionStored(session));
        });
    }

    private ObjectNode message(Prompt prompt) {
        return setup.ofTurn(settings, workplace).setAll(object("parts", parts(prompt)));
    }

    private static List<ObjectNode> parts(Prompt prompt) {
        return prompt.blocks(picture -> object(
                "type",
                "file",
                "mime",
                picture.mediaType(),
                "url",
                "data:" + picture.mediaType() + ";base64," + picture.base64()));
    }
}
