package dev.wardroom.contracts.chat;

/** Why a runtime is not retired. */
public enum Pin {
    TURN,
    QUEUED_MESSAGE,
    APPROVAL,
    SUBAGENT,
    GOAL,
    /** One that the harness has set itself, and that would die with it. */
    TIMER,
    BACKGROUND_JOB,
    UNKNOWN_PROCESS,
    NOT_RESUMABLE
}
