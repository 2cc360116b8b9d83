package dev.wardroom.platform.search;

import dev.wardroom.contracts.search.Hit.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Words that must follow each other. The last may be unfinished. */
record Phrase(List<Word> words) {
    private static final Pattern QUOTED_OR_BARE =
            Pattern.compile("[\"“„]([^\"“”]*)[\"“”]|\\S+", Pattern.UNICODE_CHARACTER_CLASS);
    /** One or two letters begin too many words to be worth looking up, so alone they stand for a whole word. */
    private static final int MIN_PREFIX = 3;

    static List<Phrase> in(String query) {
        return QUOTED_OR_BARE
                .matcher(Passage.tidy(query))
                .results()
                .map(part -> Word.in(part.group()))
                .filter(words -> !words.isEmpty())
                .map(Phrase::new)
                .toList();
    }

    /** Each begins one of the {@link Terms} of any text that has this phrase. */
    List<String> prefixes() {
        List<String> prefixes = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            if (i + 1 < words.size() && words.get(i + 1).attached()) {
                prefixes.add(Terms.bounded(prefix(i) + prefix(i + 1)));
            } else if (!words.get(i).attached() || i == 0) {
                prefixes.add(Terms.bounded(prefix(i)));
            }
        }
        return prefixes;
    }

    private String prefix(int index) {
        return words.get(index).folded() + (isUnfinished(index) ? "" : " ");
    }

    private boolean isUnfinished(int index) {
        Word word = words.get(index);
        return index == words.size() - 1 && (word.attached() || word.folded().length() >= MIN_PREFIX);
    }

    List<Span> placesIn(String text, List<Word> found) {
        List<Span> places = new ArrayList<>();
        for (int first = 0; first + words.size() <= found.size(); first++) {
            List<Word> run = found.subList(first, first + words.size());
            if (IntStream.range(1, words.size()).allMatch(i -> matches(i, run.get(i)))) {
                run.getFirst().tails(text).stream()
                        .filter(tail -> matches(0, tail))
                        .findFirst()
                        .ifPresent(tail ->
                                places.add(new Span(tail.start(), run.getLast().end())));
            }
        }
        return places;
    }

    private boolean matches(int index, Word word) {
        String wanted = words.get(index).folded();
        return isUnfinished(index)
                ? word.folded().startsWith(wanted)
                : word.folded().equals(wanted);
    }
}
