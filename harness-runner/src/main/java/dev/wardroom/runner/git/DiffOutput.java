package dev.wardroom.runner.git;

import dev.wardroom.contracts.git.GitFile;
import dev.wardroom.contracts.git.GitFile.GitFileState;
import dev.wardroom.contracts.git.GitFile.GitFileType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what git's diff commands print. */
final class DiffOutput {
    private static final Set<String> REGULAR = Set.of("100644", "100755");

    private record Raw(
            String oldMode,
            String mode,
            char letter,
            @Nullable String oldPath) {}

    private DiffOutput() {}

    /** Of {@code -z --raw --numstat}, which lists the files twice: first their modes, then their counts. */
    static List<GitFile> files(String output) {
        Map<String, Raw> raws = new HashMap<>();
        List<GitFile> files = new ArrayList<>();
        Iterator<String> fields = Pattern.compile("\0").splitAsStream(output).iterator();
        while (!output.isEmpty() && fields.hasNext()) {
            String field = fields.next();
            if (field.startsWith(":")) {
                String[] parts = field.substring(1).split(" ", 5);
                char letter = parts[4].charAt(0);
                Raw raw = new Raw(parts[0], parts[1], letter, letter == 'R' ? fields.next() : null);
                raws.put(fields.next(), raw);
                continue;
            }
            String[] counts = field.split("\t", 3);
            String path = counts[2];
            if (path.isEmpty()) {
                fields.next();
                path = fields.next();
            }
            Raw raw = raws.get(path);
            if (raw != null) {
                files.add(file(path, raw, counts[0], counts[1]));
            }
        }
        return files;
    }

    /**
     * The whole lines of the first file's hunks. A file that became a link has two sections with one header. Any other
     * section is of a folder that has taken the file's name.
     */
    static String hunks(String patch) {
        StringBuilder hunks = new StringBuilder();
        String header = patch.substring(0, patch.indexOf('\n') + 1);
        boolean inHunk = false;
        for (int start = 0, end; (end = patch.indexOf('\n', start) + 1) > 0; start = end) {
            if (patch.startsWith("diff --git ", start)) {
                if (!patch.startsWith(header, start)) {
                    break;
                }
                inHunk = false;
            }
            inHunk |= patch.startsWith("@@", start);
            if (inHunk) {
                hunks.append(patch, start, end);
            }
        }
        return hunks.toString();
    }

    private static GitFile file(String path, Raw raw, String added, String removed) {
        boolean binary = added.equals("-");
        GitFileState state = switch (raw.letter()) {
            case 'A' -> GitFileState.ADDED;
            case 'D' -> GitFileState.DELETED;
            case 'R' -> GitFileState.RENAMED;
            default -> GitFileState.MODIFIED;
        };
        GitFileType type = switch (state == GitFileState.DELETED ? raw.oldMode() : raw.mode()) {
            case "120000" -> GitFileType.LINK;
            case "160000" -> GitFileType.SUBMODULE;
            default -> binary ? GitFileType.BINARY : GitFileType.TEXT;
        };
        boolean modeChanged =
                !raw.mode().equals(raw.oldMode()) && REGULAR.containsAll(List.of(raw.mode(), raw.oldMode()));
        return new GitFile(
                path,
                raw.oldPath(),
                state,
                type,
                binary ? 0 : Integer.parseInt(added),
                binary ? 0 : Integer.parseInt(removed),
                modeChanged ? Boolean.valueOf(raw.mode().equals("100755")) : null);
    }
}
