package dev.wardroom.platform.search;

/**
 * A stretch of the index whose terms start with its number, which makes it an index of its own. A search goes from the
 * newest back and stops once its page is full, so a word that is everywhere costs no more than a rare one.
 */
record Segment(long number) {
    private static final int ENTRIES = 16_384;

    static Segment at(long position) {
        return new Segment(position / ENTRIES);
    }

    long first() {
        return number * ENTRIES;
    }

    /** As a tsvector and a tsquery spell it. */
    String quote(String term) {
        return "'" + Long.toString(number, Character.MAX_RADIX) + "|"
                + term.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
