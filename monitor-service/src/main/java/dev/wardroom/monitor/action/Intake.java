package dev.wardroom.monitor.action;

import dev.wardroom.contracts.approval.ActionStatus;
import dev.wardroom.monitor.action.GrantPolicy.Allowed;
import dev.wardroom.monitor.action.GrantPolicy.Refused;
import dev.wardroom.monitor.integration.App;
import dev.wardroom.monitor.monitor.StoredMonitor;
import dev.wardroom.monitor.task.TaskStore;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Enters the actions of one answer in the ledger, each once. */
public final class Intake {
    /** For how long a person's "no" holds against a monitor that keeps asking. */
    private static final Duration REJECTION = Duration.ofDays(7);

    /** So that a monitor that nobody attends to cannot bury the approval queue. */
    private static final int MAX_WAITING = 200;

    public enum Route {
        /** It is taken at once. */
        AUTOMATIC,
        CARD,
        /** It waits on its task alone. */
        TASK
    }

    /** @param prompted whether a person has just asked for this answer, so that they may be offered what they once rejected */
    public record Occasion(StoredMonitor monitor, Map<UUID, App> apps, UUID runId, boolean dry, boolean prompted) {}

    private final Handle db;
    private final Ledger ledger;
    private final Occasion occasion;
    private final Map<String, Action> entered = new LinkedHashMap<>();
    private int admitted;

    public Intake(Handle db, Ledger ledger, Occasion occasion) {
        this.db = db;
        this.ledger = ledger;
        this.occasion = occasion;
    }

    public Action enter(Wish wish, Route route) {
        return switch (GrantPolicy.rule(wish, occasion.monitor().definition().grants(), occasion.apps())) {
            case Refused(String deed, String why) ->
                entered.computeIfAbsent(wish.fingerprint(), _ -> add(wish, deed, ActionStatus.DROPPED, false, why));
            case Allowed allowed -> {
                Wish checked = new Wish(wish.integrationId(), wish.capability(), allowed.arguments(), true);
                yield entered.computeIfAbsent(checked.fingerprint(), _ -> admit(checked, allowed.deed(), route));
            }
        };
    }

    public List<Action> entered() {
        return List.copyOf(entered.values());
    }

    private Action admit(Wish wish, String deed, Route route) {
        List<Action> twins = Ledger.twins(db, occasion.monitor().id(), wish, REJECTION);
        Action open = twins.stream()
                .filter(twin -> standsFor(twin, route))
                .findFirst()
                .orElse(null);
        if (open != null) {
            return repeat(open, wish);
        }
        Optional<String> refusal = refusalOf(twins, route);
        if (refusal.isPresent()) {
            return add(wish, deed, ActionStatus.DROPPED, false, refusal.get());
        }
        if (occasion.dry()) {
            return add(
                    wish,
                    deed,
                    ActionStatus.PLANNED,
                    false,
                    switch (route) {
                        case AUTOMATIC -> "It would be done at once.";
                        case CARD -> "It would wait for approval.";
                        case TASK -> "It would be offered on its task.";
                    });
        }
        Action action = add(
                wish,
                deed,
                route == Route.AUTOMATIC ? ActionStatus.CLEARED : ActionStatus.PROPOSED,
                route == Route.CARD,
                null);
        // Their tasks would otherwise offer to send it a second time.
        for (Action twin : twins) {
            TaskStore.retry(db, twin, action);
            ledger.withdraw(db, twin.id(), ActionStatus.WITHDRAWN, "A later run has asked for it.");
        }
        TaskStore.follow(db, action);
        return action;
    }

    /** One that only a task offers gives way when the agent goes on to ask for it. */
    private static boolean standsFor(Action twin, Route route) {
        return switch (twin.status()) {
            case CLEARED, SENDING, UNKNOWN -> true;
            case PROPOSED -> twin.carded() || route == Route.TASK;
            case PLANNED, DONE, FAILED, DROPPED, REJECTED, WITHDRAWN -> false;
        };
    }

    private Action repeat(Action open, Wish wish) {
        if (occasion.dry()) {
            return add(
                    wish,
                    open.deed(),
                    ActionStatus.PLANNED,
                    false,
                    "Nothing would be added: the same action is still open.");
        }
        if (open.status() == ActionStatus.UNKNOWN) {
            TaskStore.insist(db, open);
        }
        return open;
    }

    private Optional<String> refusalOf(List<Action> twins, Route route) {
        int cap = occasion.monitor().definition().actionCaps().perRun();
        if (!occasion.prompted() && twins.stream().anyMatch(twin -> twin.status() == ActionStatus.REJECTED)) {
            return Optional.of("A person has rejected this same action.");
        }
        if (++admitted > cap) {
            return Optional.of("This monitor takes up to " + cap + " actions in one run.");
        }
        if (route != Route.AUTOMATIC && Ledger.waiting(db, occasion.monitor().id()) >= MAX_WAITING) {
            return Optional.of(MAX_WAITING + " of this monitor's actions already wait for a person.");
        }
        return Optional.empty();
    }

    private Action add(Wish wish, String deed, ActionStatus status, boolean carded, @Nullable String outcome) {
        return ledger.add(db, occasion.monitor(), occasion.runId(), wish, deed, status, carded, outcome);
    }
}
