package dev.wardroom.contracts.runner;

/**
 * A command for one life of one runner. A restarted runner has a higher epoch and ignores what was meant for the old
 * one, which may have acted on it already. Every command is safe to receive twice.
 */
public record AddressedCommand(String runnerId, long epoch, RunnerCommand command) implements RunnerRecord {}
