package dev.wardroom.contracts.runner;

/** Asks for the change between two snapshots to be made in a folder. Where it has been made already, nothing happens. */
public record Carry(String folder, String from, String to) {}
