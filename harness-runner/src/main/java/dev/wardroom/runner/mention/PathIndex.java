package dev.wardroom.runner.mention;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Set;

/** Files and the folders above them, to be found by some of their letters in order. */
final class PathIndex {
    /** @param nameAt where the last part of the path starts in {@code folded} */
    private record Entry(String path, String folded, int nameAt) {
        static Entry of(String path) {
            String folded = fold(path);
            return new Entry(path, folded, folded.lastIndexOf('/', folded.length() - 2) + 1);
        }
    }

    /** Best first. */
    private enum Fit {
        WHOLE_PATH,
        /** Directly in the folder that was typed, with a name that starts with the rest. */
        CHILD,
        NAME_STARTS,
        NAME_HOLDS,
        PATH_HOLDS,
        LETTERS_IN_NAME,
        LETTERS_IN_PATH
    }

    private record Match(String path, Fit fit) {}

    private static final Comparator<Match> BEST_FIRST = Comparator.comparing(Match::fit)
            .thenComparing(match -> match.path().startsWith("."))
            .thenComparingInt(match -> match.path().length())
            .thenComparing(Match::path);

    private final List<Entry> entries;

    PathIndex(Collection<String> files) {
        Set<String> paths = new HashSet<>(files);
        for (String file : files) {
            int slash = file.lastIndexOf('/', file.length() - 2);
            while (slash > 0 && paths.add(file.substring(0, slash + 1))) {
                slash = file.lastIndexOf('/', slash - 1);
            }
        }
        entries = paths.stream().map(Entry::of).toList();
    }

    int size() {
        return entries.size();
    }

    List<String> best(String typed, int most) {
        String wanted = fold(typed.startsWith("./") ? typed.substring(2) : typed);
        PriorityQueue<Match> kept = new PriorityQueue<>(BEST_FIRST.reversed());
        for (Entry entry : entries) {
            // A folder that has been typed out is being looked into, and is no answer.
            if (!hasInOrder(entry.folded(), 0, wanted)
                    || (wanted.endsWith("/") && entry.folded().equals(wanted))) {
                continue;
            }
            Match match = new Match(entry.path(), fit(entry, wanted));
            if (kept.size() < most) {
                kept.add(match);
            } else if (BEST_FIRST.compare(match, kept.element()) < 0) {
                kept.remove();
                kept.add(match);
            }
        }
        return kept.stream().sorted(BEST_FIRST).map(Match::path).toList();
    }

    private static Fit fit(Entry entry, String wanted) {
        String path = entry.folded();
        if (path.startsWith(wanted) && entry.nameAt() <= wanted.length()) {
            return path.length() == wanted.length() ? Fit.WHOLE_PATH : Fit.CHILD;
        }
        if (path.startsWith(wanted, entry.nameAt())) {
            return Fit.NAME_STARTS;
        }
        if (path.contains(wanted)) {
            return path.indexOf(wanted, entry.nameAt()) >= 0 ? Fit.NAME_HOLDS : Fit.PATH_HOLDS;
        }
        return hasInOrder(path, entry.nameAt(), wanted) ? Fit.LETTERS_IN_NAME : Fit.LETTERS_IN_PATH;
    }

    private static boolean hasInOrder(String text, int from, String letters) {
        int next = from;
        for (int i = 0; i < letters.length(); i++) {
            next = text.indexOf(letters.charAt(i), next) + 1;
            if (next == 0) {
                return false;
            }
        }
        return true;
    }

    /** A file made on macOS may spell an accented letter as two characters, where a keyboard gives one. */
    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
