package dev.wardroom.contracts.runner;

/** A record to or from one runner. Runners share their topics, so it travels sealed with that runner's key. */
public interface RunnerRecord {
    String runnerId();
}
