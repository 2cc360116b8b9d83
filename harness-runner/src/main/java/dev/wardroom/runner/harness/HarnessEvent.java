package dev.wardroom.runner.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.allowance.Provider;
import dev.wardroom.contracts.allowance.Window;
import dev.wardroom.contracts.chat.Goal;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.chat.Notice;
import dev.wardroom.contracts.chat.NoticeLevel;
import dev.wardroom.contracts.chat.Todo;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.chat.Usage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an adapter understood from its CLI: whole, unredacted, and with item ids that are unique in its runtime. */
public sealed interface HarnessEvent {
    /** An item's text, where it is given, replaces what was streamed. */
    record ItemChanged(Item item) implements HarnessEvent {}

    record TextAdded(String itemId, String text) implements HarnessEvent {}

    /** The CLI has stored the native session, so that it can be resumed. */
    record SessionStored(String id) implements HarnessEvent {}

    /** Comes just before the prompt is written: from then on the CLI may act on it. */
    record PromptWritten() implements HarnessEvent {}

    /** The CLI has said that it will not act on the prompt. */
    record PromptRefused() implements HarnessEvent {}

    record PromptAccepted() implements HarnessEvent {}

    /** The CLI is at work on a turn, whether or not it was prompted. */
    record TurnBegan() implements HarnessEvent {}

    record TurnFinished(TurnStatus status) implements HarnessEvent {}

    record TurnFailed(HarnessFailure failure) implements HarnessEvent {}

    record Asked(Request request) implements HarnessEvent {}

    record Withdrawn(String key) implements HarnessEvent {}

    record UsageSeen(Usage usage, @Nullable Double sessionCostUsd) implements HarnessEvent {
        public UsageSeen(Usage usage) {
            this(usage, null);
        }
    }

    /** The model that the main agent uses, which the usage that follows is put down to. */
    record ModelSeen(String model) implements HarnessEvent {}

    /** Values to hide from now on, beside those among the agent's variables. */
    record SecretsLearned(Set<String> values) implements HarnessEvent {}

    record AllowanceSeen(Provider provider, List<Window> windows) implements HarnessEvent {}

    /** @param revision of the last goal that the conversation was given, or 0 */
    record GoalSeen(long revision, @Nullable Goal goal) implements HarnessEvent {}

    record Unrecognized(String title, String text) implements HarnessEvent {}

    static HarnessEvent unrecognized(String name, JsonNode frame) {
        return new Unrecognized(name.isEmpty() ? "Unknown message" : name, Frames.pretty(frame));
    }

    static HarnessEvent notice(NoticeLevel level, String code, String text) {
        return new ItemChanged(Item.notice(new Notice(level, code), text));
    }

    static HarnessEvent todos(String itemId, List<Todo> todos) {
        return new ItemChanged(Item.of(itemId, ItemKind.TODOS, ItemStatus.COMPLETED)
                .withTitle("To-do list")
                .withDetail(ItemDetail.of(todos)));
    }

    static HarnessEvent compacted() {
        return notice(NoticeLevel.INFO, "compacted", "The conversation so far was summarised to make room.");
    }

    /** One notice for all the attempts of a turn. */
    static HarnessEvent retrying(int turn, String cause) {
        return new ItemChanged(Item.of("retrying-" + turn, ItemKind.NOTICE, ItemStatus.COMPLETED)
                .withText("The model did not answer, and the agent is trying again. Wait, or press Stop. " + cause)
                .withDetail(ItemDetail.of(new Notice(NoticeLevel.WARNING, "retrying"))));
    }
}
