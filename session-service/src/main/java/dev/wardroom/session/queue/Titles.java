package dev.wardroom.session.queue;

import dev.wardroom.contracts.chat.Attachment;
import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names a chat after its first message, which costs no model call. */
final class Titles {
    private static final int MAX_LENGTH = 60;
    private static final Pattern MARKUP = Pattern.compile("^(```.*|(#+|[>*-])\\s+)");
    private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\p{Cntrl}]+");

    private Titles() {}

    static Optional<String> of(String text, List<Attachment> attachments) {
        return Stream.concat(text.lines(), attachments.stream().map(Attachment::name))
                .map(line -> SPACE.matcher(MARKUP.matcher(line.strip()).replaceFirst(""))
                        .replaceAll(" ")
                        .strip())
                .filter(line -> !line.isEmpty())
                .findFirst()
                .map(Titles::shorten);
    }

    private static String shorten(String line) {
        if (line.length() <= MAX_LENGTH) {
            return line;
        }
        int space = line.lastIndexOf(' ', MAX_LENGTH);
        if (space > MAX_LENGTH / 2) {
            return line.substring(0, space) + "…";
        }
        BreakIterator characters = BreakIterator.getCharacterInstance(Locale.ROOT);
        characters.setText(line.substring(0, Math.min(line.length(), 2 * MAX_LENGTH)));
        return line.substring(0, characters.preceding(MAX_LENGTH + 1)) + "…";
    }
}
