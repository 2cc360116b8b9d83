package dev.wardroom.session.queue;

import dev.wardroom.contracts.Lines;
import dev.wardroom.contracts.chat.Attachment;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names a chat after its first message, which costs no model call. */
public final class Titles {
    private static final int MAX_LENGTH = 60;
    private static final Pattern MARKUP = Pattern.compile("^(```.*|(#+|[>*-])\\s+)");

    private Titles() {}

    public static Optional<String> of(String text, List<Attachment> attachments) {
        return Stream.concat(text.lines(), attachments.stream().map(Attachment::name))
                .map(line -> Lines.oneLine(MARKUP.matcher(line.strip()).replaceFirst("")))
                .filter(line -> !line.isEmpty())
                .findFirst()
                .map(line -> Lines.shorten(line, MAX_LENGTH));
    }
}
