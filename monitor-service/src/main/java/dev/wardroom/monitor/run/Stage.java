package dev.wardroom.monitor.run;

/** Where a run that has not finished stands. Only in {@code READING}, {@code ASKING} and {@code ACTING} does a process hold it. */
public enum Stage {
    /** It waits for the monitor's earlier run, or for room. */
    QUEUED,
    READING,
    /** It waits for one of the few places that runs have with an agent. */
    BRIEFED,
    ASKING,
    ACTING
}
