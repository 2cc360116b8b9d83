package dev.wardroom.contracts;

import java.text.BreakIterator;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text as a title or a preview. */
public final class Lines {
    private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\p{Cntrl}]+");

    private Lines() {}

    public static String oneLine(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }

    /** As one line, cut between words or else between characters, and then marked as cut. */
    public static String shorten(String text, int maxLength) {
        String line = oneLine(text);
        if (line.length() <= maxLength) {
            return line;
        }
        int space = line.lastIndexOf(' ', maxLength);
        if (space > maxLength / 2) {
            return line.substring(0, space) + "…";
        }
        BreakIterator characters = BreakIterator.getCharacterInstance(Locale.ROOT);
        characters.setText(line.substring(0, Math.min(line.length(), 2 * maxLength)));
        return line.substring(0, characters.preceding(maxLength + 1)) + "…";
    }
}
