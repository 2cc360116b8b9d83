package dev.wardroom.session.turn;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.Notice;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.chat.Progress;
import dev.wardroom.session.chat.ProviderLimit;
import dev.wardroom.session.queue.MessageStore;
import java.time.Instant;

/** A chat at its provider's limit, and its resumption. A heartbeat of its runner fires that, in the chat's transaction. */
public final class ProviderLimits {
    private static final String CODE = "rate_limited";
    private static final String CARRY_ON = "The provider's limit has reset. Carry on where you left off.";

    private ProviderLimits() {}

    /** A try that meets the limit again keeps the wish to resume. */
    static void observe(OpenChat chat, Item item) {
        Notice notice = item.detail() == null ? null : item.detail().notice();
        if (notice != null && notice.code().equals(CODE) && chat.row().origin == null) {
            ProviderLimit earlier = chat.progress().limit;
            boolean resumes = earlier != null && earlier.resumes();
            if (notice.until() != null || !resumes) {
                chat.progress().limit = new ProviderLimit(notice.until(), resumes);
            }
        }
    }

    static void turnEnded(OpenChat chat, RuntimeEvent.TurnEnded ended) {
        if (ended.status() == TurnStatus.COMPLETED) {
            chat.progress().limit = null;
        }
    }

    public static void schedule(OpenChat chat) {
        ProviderLimit limit = chat.progress().limit;
        if (limit == null || limit.resetsAt() == null || chat.row().archived) {
            throw Problem.conflict(
                    "no_reset_time", "This chat is not waiting for a limit whose reset time its provider has given.");
        }
        chat.progress().limit = new ProviderLimit(limit.resetsAt(), true);
    }

    public static void cancel(OpenChat chat) {
        ProviderLimit limit = chat.progress().limit;
        if (limit != null) {
            chat.progress().limit = new ProviderLimit(limit.resetsAt(), false);
        }
    }

    static void resumeIfDue(OpenChat chat) {
        Progress progress = chat.progress();
        ProviderLimit limit = progress.limit;
        if (limit != null
                && limit.resumes()
                && progress.turn == null
                && requireNonNull(limit.resetsAt()).isBefore(Instant.now())) {
            progress.limit = null;
            MessageStore.enqueueFirst(chat.db(), chat.id(), CARRY_ON, null);
            progress.queued++;
            progress.held = false;
            chat.touch();
        }
    }
}
