package dev.wardroom.runner.process;

import java.util.function.Consumer;

/**
 * A process tree on a pseudo-terminal. The child's input is the keyboard, and its output the screen.
 *
 * @param hangUp tells its programs that the terminal is gone, which a shell heeds, as it does not SIGTERM
 */
public record Pty(Child child, Consumer<Size> resize, Runnable hangUp) {
    public record Size(int columns, int rows) {
        public static final Size FIRST = new Size(80, 24);
        private static final int MAX = 2000;

        public Size {
            columns = Math.clamp(columns, 2, MAX);
            rows = Math.clamp(rows, 1, MAX);
        }
    }
}
