package dev.wardroom.contracts.git;

/**
 * @param hunks unified, without file headers
 * @param cut whether these are only the first of its lines
 */
public record GitPatch(String hunks, boolean cut) {}
