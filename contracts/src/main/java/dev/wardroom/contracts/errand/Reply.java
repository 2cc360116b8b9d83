package dev.wardroom.contracts.errand;

/**
 * Where an errand stands.
 *
 * @param text the agent's last message of the turn once it has answered; otherwise a sentence on why it has not
 */
public record Reply(ReplyState state, String text) {
    public enum ReplyState {
        /** Its host is offline, so it is still in the queue. */
        UNSENT,
        WAITING,
        ANSWERED,
        /** By a person, or by the service that asked. */
        STOPPED,
        /** By a crash or a restart. */
        INTERRUPTED,
        /** A budget that covers it is used up, so it was not sent. */
        OVER_BUDGET,
        FAILED
    }
}
