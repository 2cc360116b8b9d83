package dev.wardroom.contracts.search;

import java.util.List;

/**
 * One service's answer to a search, newest first.
 *
 * @param rest the cursor for what follows all of these, or {@link #END}
 * @param indexing whether recent text is not in the index yet
 */
public record Findings(List<Finding> findings, long rest, boolean indexing) {
    public static final long END = 0;

    /** @param rest the cursor for what follows this one */
    public record Finding(Hit hit, long rest) {}
}
