package dev.wardroom.contracts.host;

/** Asks for the paths in a folder that best match what a person has typed. */
public record PathQuery(String folder, String typed) {}
