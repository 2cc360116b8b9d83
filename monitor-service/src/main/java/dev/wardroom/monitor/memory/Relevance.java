package dev.wardroom.monitor.memory;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Ranks memories by the words that they share with a run's input. How often one was recalled counts for nothing. */
final class Relevance {
    /** Scripts that are written without spaces count by the character. */
    private static final Pattern WORD = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]]+");

    /** Words are compared by their start, which is stemming enough for "payment" to meet "payments". */
    private static final int STEM = 6;

    private Relevance() {}

    /** The most relevant first, and the newest first among equals. */
    static List<Memory> rank(List<Memory> memories, String input) {
        Set<String> present = words(input);
        Map<Memory, Set<String>> words = new HashMap<>();
        Map<String, Integer> holders = new HashMap<>();
        for (Memory memory : memories) {
            Set<String> own = words(memory.key() + " " + memory.text());
            words.put(memory, own);
            own.forEach(word -> holders.merge(word, 1, Integer::sum));
        }
        // A word counts for more the fewer memories have it, and a long memory does not win by its length.
        Map<UUID, Double> scores = new HashMap<>();
        words.forEach((memory, own) -> scores.put(
                memory.id(),
                own.stream()
                                .filter(present::contains)
                                .mapToDouble(
                                        word -> Math.log((memories.size() + 1.0) / requireNonNull(holders.get(word))))
                                .sum()
                        / Math.sqrt(own.size() + 1.0)));
        return memories.stream()
                .sorted(Comparator.<Memory>comparingDouble(memory -> requireNonNull(scores.get(memory.id())))
                        .thenComparing(Memory::updatedAt)
                        .reversed())
                .toList();
    }

    private static Set<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(word ->
                        word.group().length() > STEM && word.group().chars().allMatch(Character::isLetter)
                                ? word.group().substring(0, STEM)
                                : word.group())
                .collect(Collectors.toSet());
    }
}
