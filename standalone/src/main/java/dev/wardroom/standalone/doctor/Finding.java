package dev.wardroom.standalone.doctor;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was looked at. Its text and remedy go into the bundle, so they quote nothing that a program or a chat
 * said.
 *
 * @param quote what another program said about it, for the terminal only
 */
record Finding(
        Level level,
        String subject,
        String text,
        @Nullable String remedy,
        @Nullable String quote) {
    enum Level {
        OK,
        NOTE,
        FAULT
    }

    static Finding ok(String subject, String text) {
        return new Finding(Level.OK, subject, text, null, null);
    }

    static Finding note(String subject, String text, String remedy) {
        return new Finding(Level.NOTE, subject, text, remedy, null);
    }

    static Finding fault(String subject, String text, String remedy) {
        return new Finding(Level.FAULT, subject, text, remedy, null);
    }

    Finding quoting(@Nullable String said) {
        return new Finding(level, subject, text, remedy, said);
    }

    String lines() {
        String label = level == Level.FAULT ? level.name() : level.name().toLowerCase(Locale.ROOT);
        return "%-6s %s: %s\n".formatted(label, plain(subject), plain(text)) + indented(quote) + indented(remedy);
    }

    private static String indented(@Nullable String line) {
        return line == null ? "" : plain(line).indent(7);
    }

    /** A host's name or a CLI's words must not move the cursor. */
    private static String plain(String text) {
        return text.replaceAll("\\p{Cc}+", " ");
    }
}
