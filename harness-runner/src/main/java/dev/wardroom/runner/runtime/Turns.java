package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.chat.TurnStatus;
import dev.wardroom.contracts.runner.RuntimeEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.report.ReportQueue;
import dev.wardroom.runner.report.Standing;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A chat's turns, across its runtimes. Each one that is received or begun ends exactly once. */
final class Turns {
    private static final long NONE = -1;

    private final UUID chatId;
    private final ReportQueue reports;
    /** Received, and not yet handed to a CLI. */
    private final TreeSet<Long> waiting = new TreeSet<>();

    private final Set<UUID> openRequests = new LinkedHashSet<>();
    private long last;
    private long running = NONE;
    private boolean written;
    private boolean delivered;
    private boolean live;
    private boolean holding;
    private RuntimeEvent.@Nullable TurnEnded heldEnding;

    Turns(UUID chatId, ReportQueue reports) {
        this.chatId = chatId;
        this.reports = reports;
        report(null);
    }

    /** @return false for a repeat */
    synchronized boolean receive(long turn) {
        if (turn <= last) {
            return false;
        }
        last = turn;
        waiting.add(turn);
        report(null);
        return true;
    }

    synchronized long last() {
        return last;
    }

    synchronized boolean isRunning() {
        return running != NONE;
    }

    /** Whether a turn has yet to be reported as ended. */
    synchronized boolean isOpen() {
        return isRunning() || heldEnding != null || !waiting.isEmpty();
    }

    synchronized void awaitIdle() throws InterruptedException {
        while (isRunning()) {
            wait();
        }
    }

    synchronized boolean awaitIdle(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (isRunning() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return !isRunning();
    }

    /** Waits for any turn that the harness began by itself. */
    synchronized void begin(long turn) throws InterruptedException {
        awaitIdle();
        waiting.remove(turn);
        running = turn;
    }

    synchronized void beginUnprompted() {
        if (!isRunning()) {
            reportHeldEnding();
            running = RuntimeEvent.UNPROMPTED;
            report(new RuntimeEvent.UnpromptedTurnStarted());
        }
    }

    synchronized void setPromptWritten(boolean written) {
        this.written = written && running > RuntimeEvent.UNPROMPTED;
    }

    synchronized void promptDelivered() {
        if (running > RuntimeEvent.UNPROMPTED && !delivered) {
            delivered = true;
            report(new RuntimeEvent.PromptDelivered(running));
        }
    }

    void endRunning(TurnStatus status) {
        endRunning(status, null);
    }

    synchronized void endRunning(TurnStatus status, @Nullable HarnessFailure failure) {
        if (isRunning()) {
            long turn = running;
            running = NONE;
            boolean refused = failure != null && failure.refusesPrompt();
            String code =
                    failure != null && (status == TurnStatus.FAILED || failure.interrupts()) ? failure.code() : null;
            heldEnding = new RuntimeEvent.TurnEnded(turn, status, delivered || (written && !refused), code);
            if (!holding) {
                reportHeldEnding();
            }
            written = false;
            delivered = false;
            notifyAll();
        }
    }

    /** A CLI may end a stopped turn while its commands still run. Until they are gone, the turn must not read stopped. */
    synchronized void holdEnding(boolean hold) {
        holding = hold;
        if (!hold) {
            reportHeldEnding();
        }
    }

    private void reportHeldEnding() {
        RuntimeEvent ending = heldEnding;
        heldEnding = null;
        if (ending != null) {
            report(ending);
        }
    }

    /** Fails a turn, unless it has ended. */
    synchronized void fail(long turn, HarnessFailure failure) {
        if (running == turn || waiting.contains(turn)) {
            report(new RuntimeEvent.ItemUpdated(failure.notice()));
            if (waiting.remove(turn)) {
                report(new RuntimeEvent.TurnEnded(turn, TurnStatus.FAILED, false, failure.code()));
            } else {
                endRunning(TurnStatus.FAILED, failure);
            }
        }
    }

    synchronized void interruptWaiting(long upToTurn) {
        while (!waiting.isEmpty() && waiting.first() <= upToTurn) {
            report(new RuntimeEvent.TurnEnded(waiting.removeFirst(), TurnStatus.INTERRUPTED));
        }
    }

    synchronized void setLive(boolean live) {
        this.live = live;
        report(live ? new RuntimeEvent.RuntimeStarted() : new RuntimeEvent.RuntimeExited());
    }

    synchronized void requestOpened(ApprovalRequest request) {
        openRequests.add(request.id());
        report(new RuntimeEvent.RequestOpened(request));
    }

    synchronized void requestClosed(UUID requestId, boolean answered) {
        openRequests.remove(requestId);
        report(answered ? null : new RuntimeEvent.RequestWithdrawn(requestId));
    }

    /** Sends the event at once, with the standing that it leads to. */
    synchronized void report(@Nullable RuntimeEvent event) {
        reports.add(chatId, event, new Standing(last, isOpen(), live, List.copyOf(openRequests)));
    }
}
