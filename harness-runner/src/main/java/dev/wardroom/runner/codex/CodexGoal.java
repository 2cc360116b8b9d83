package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.Goal;
import dev.wardroom.contracts.chat.Goal.GoalStatus;
import dev.wardroom.contracts.runner.RunnerCommand.SetGoal;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.JsonRpc;
import dev.wardroom.runner.harness.Replies.Reply;
import dev.wardroom.runner.harness.Wire;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the thread's own goal in step with the chat's. An active goal makes an idle Codex start a turn with whatever
 * settings the thread has, so a goal is made active only during a turn, which has stated the chat's.
 */
final class CodexGoal {
    private static final Map<GoalStatus, String> STATUSES = Map.of(
            GoalStatus.ACTIVE, "active",
            GoalStatus.PAUSED, "paused",
            GoalStatus.BLOCKED, "blocked",
            GoalStatus.PROVIDER_LIMITED, "usageLimited",
            GoalStatus.OVER_BUDGET, "budgetLimited",
            GoalStatus.COMPLETE, "complete");

    private final Wire wire;
    private final JsonRpc rpc;
    private final Consumer<HarnessEvent> events;

    private @Nullable String thread;
    private @Nullable SetGoal wanted;
    private long revision = -1;
    private boolean refused;
    private boolean changing;
    private boolean inTurn;
    private boolean active;

    CodexGoal(Wire wire, JsonRpc rpc, Consumer<HarnessEvent> events) {
        this.wire = wire;
        this.rpc = rpc;
        this.events = events;
    }

    /** Before a thread is resumed, which would take its goal up at once. */
    void hold(String threadId) throws InterruptedException {
        if (text(
                        rpc.call("thread/goal/get", object("threadId", threadId))
                                .result()
                                .path("goal"),
                        "status")
                .equals("active")) {
            rpc.call("thread/goal/set", object("threadId", threadId, "status", "paused"))
                    .orElseThrow();
        }
    }

    synchronized void open(String threadId) {
        thread = threadId;
        catchUp();
    }

    synchronized boolean pursue(SetGoal command) {
        if (command.revision() > revision) {
            revision = command.revision();
            wanted = command;
            catchUp();
        }
        return !refused;
    }

    synchronized void setInTurn(boolean inTurn) {
        this.inTurn = inTurn;
        catchUp();
    }

    /** What Codex says while a change is on its way is about the goal that the change replaces. */
    synchronized void observe(JsonNode goal) {
        active = text(goal, "status").equals("active");
        if (wanted == null && !changing) {
            events.accept(new HarnessEvent.GoalSeen(Math.max(revision, 0), goal.isObject() ? read(goal) : null));
        }
    }

    private void catchUp() {
        if (wanted == null || changing || refused || thread == null) {
            return;
        }
        Goal goal = wanted.goal();
        if (goal != null && goal.active() && !inTurn) {
            return;
        }
        wanted = null;
        changing = true;
        if (goal != null && goal.selfDriven()) {
            set(goal);
        } else {
            // A new goal must not inherit the tokens of one that was cleared while no process ran.
            rpc.call(
                    "thread/goal/clear",
                    object("threadId", thread),
                    goal == null ? reply -> changed(null, reply) : _ -> set(goal));
        }
    }

    private synchronized void set(Goal goal) {
        ObjectNode fields = object("threadId", thread, "origin", "user", "objective", goal.objective())
                .put("status", STATUSES.get(goal.status()))
                .put("tokenBudget", goal.tokenBudget());
        rpc.call("thread/goal/set", fields, reply -> changed(goal, reply));
    }

    private synchronized void changed(@Nullable Goal goal, Reply reply) {
        changing = false;
        if (reply.error() == null) {
            observe(reply.result().path("goal"));
        } else if (goal != null && !active) {
            // Its goals can be turned off, and then Wardroom keeps this one as it does for any harness.
            refused = true;
            events.accept(new HarnessEvent.GoalSeen(
                    revision, new Goal(goal.objective(), goal.tokenBudget(), goal.tokensUsed(), goal.status(), false)));
        } else if (active) {
            // It would go on with a goal that the person has changed.
            wire.abort(HarnessFailure.turnFailed(CodexAdapter.PRODUCT.name(), reply.error()));
        }
        catchUp();
    }

    private static Goal read(JsonNode goal) {
        GoalStatus status = STATUSES.entrySet().stream()
                .filter(entry -> entry.getValue().equals(text(goal, "status")))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(GoalStatus.BLOCKED);
        return new Goal(
                text(goal, "objective"),
                optionalLong(goal, "tokenBudget"),
                goal.path("tokensUsed").asLong(),
                status,
                true);
    }
}
