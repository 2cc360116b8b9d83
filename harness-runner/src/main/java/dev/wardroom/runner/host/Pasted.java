package dev.wardroom.runner.host;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Paths and addresses as people paste them. */
final class Pasted {
    private static final Pattern QUOTED = Pattern.compile("(?s)[\"'`“‘<](.*)[\"'`”’>]");

    private Pasted() {}

    /** Without the space and the quotes around it. */
    static String bare(String text) {
        Matcher quoted = QUOTED.matcher(text.strip());
        return quoted.matches() ? quoted.group(1) : text.strip();
    }
}
