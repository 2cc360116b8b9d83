package dev.wardroom.contracts.approval;

public enum ActionStatus {
    /** What a dry run would have done or proposed. */
    PLANNED,
    /** It waits for a person. */
    PROPOSED,
    /** It has consent, and waits for the executor. */
    CLEARED,
    SENDING,
    DONE,
    /** It certainly did not happen. */
    FAILED,
    /** It may have happened, so it is not sent again until a person says that it did not. */
    UNKNOWN,
    /** No current grant or limit allows it. */
    DROPPED,
    REJECTED,
    /** Its task or its monitor is gone, or a newer proposal has replaced it. */
    WITHDRAWN
}
