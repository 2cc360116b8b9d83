package dev.wardroom.standalone;

/** Ends a command with one line that says why, and what to do. */
public final class Refusal extends RuntimeException {
    public Refusal(String line) {
        super(line, null, false, false);
    }
}
