package dev.wardroom.runner.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * A folder as a git tree. Paths are from the repository's root, with a character for each byte, since they go back to git
 * and need not be UTF-8.
 *
 * @param prefix the folder's path in the repository, with its last slash
 * @param unseen what git ignores, and repositories within. A folder has its last slash
 * @param large the changed files that were not stored
 * @param changes since the snapshot that it was compared with
 */
record Snapshot(
        String repository, String prefix, String tree, Set<String> unseen, Set<String> large, List<Change> changes) {
    private static final String SUBMODULE = "160000";

    record Change(String path, String oldMode, String newMode, String oldBlob) {
        boolean isSubmodule() {
            return oldMode.equals(SUBMODULE) || newMode.equals(SUBMODULE);
        }

        /** As {@code git update-index --index-info} takes it. */
        String oldEntry() {
            return oldMode + " " + oldBlob + "\t" + path + "\0";
        }
    }

    static Snapshot parse(byte[] output) {
        Iterator<String> fields =
                List.of(new String(output, ISO_8859_1).split("\0")).iterator();
        Snapshot snapshot = new Snapshot(
                text(fields.next()), fields.next(), fields.next(), new HashSet<>(), new HashSet<>(), new ArrayList<>());
        while (fields.hasNext()) {
            String field = fields.next();
            String rest = field.substring(1);
            switch (field.charAt(0)) {
                case 'U' -> snapshot.unseen.add(rest);
                case 'L' -> snapshot.large.add(rest);
                default -> {
                    String[] parts = rest.split(" ", -1);
                    snapshot.changes.add(new Change(fields.next(), parts[0], parts[1], parts[2]));
                }
            }
        }
        return snapshot;
    }

    /** Whether the tree says nothing true about this path. */
    boolean omits(String path) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (unseen.contains(path.substring(0, slash + 1))) {
                return true;
            }
        }
        return unseen.contains(path) || large.contains(path);
    }

    /** As a person would name it, from the folder. */
    String relative(String path) {
        return text(path.substring(prefix.length()));
    }

    private static String text(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
