package dev.wardroom.monitor.agent;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.errand.Reply.ReplyState;

/** An agent gave nothing that can be used. The message says why, for a person. */
public final class NoAnswer extends Exception {
    private final ReplyState state;

    NoAnswer(ReplyState state, String why) {
        super(why, null, false, false);
        this.state = state;
    }

    public ReplyState state() {
        return state;
    }

    public String why() {
        return requireNonNull(getMessage());
    }
}
