package dev.wardroom.platform.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the index holds for a text. A term is a word and the word attached to it, so one looked up as a prefix finds
 * the start of a word, two neighbouring parts of a path, or two neighbouring Chinese characters.
 */
final class Terms {
    /** A longer match is confirmed against the text. */
    private static final int MAX_LENGTH = 24;

    private Terms() {}

    static Set<String> of(String text) {
        Set<String> terms = new HashSet<>();
        List<Word> words = Word.in(text);
        for (int i = 0; i < words.size(); i++) {
            String next = i + 1 < words.size() && words.get(i + 1).attached()
                    ? words.get(i + 1).folded() + " "
                    : "";
            for (Word tail : words.get(i).tails(text)) {
                terms.add(bounded(tail.folded() + " " + next));
            }
        }
        return terms;
    }

    static String bounded(String term) {
        return term.length() <= MAX_LENGTH ? term : term.substring(0, Passage.boundary(term, MAX_LENGTH));
    }

    /** No word gives these, so the index itself narrows a search to a project or a kind. */
    static String label(Object projectOrKind) {
        return "#" + projectOrKind;
    }
}
