package dev.wardroom.runner.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.wardroom.contracts.git.GitChanges;
import dev.wardroom.contracts.git.GitComparison;
import dev.wardroom.contracts.git.GitFile;
import dev.wardroom.contracts.git.GitFile.GitFileState;
import dev.wardroom.contracts.git.GitFile.GitFileType;
import dev.wardroom.contracts.git.GitPatch;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The differences between two trees, or between the last commit and what {@code git add --all} would stage. */
final class Comparer {
    private static final int MAX_FILES = 5000;
    private static final int MAX_PATCH_BYTES = 2 * 1024 * 1024;
    private static final int MAX_PATH = 4096;
    private static final int TREE_IS_GONE = 44;
    private static final Pattern ID = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

    /**
     * Untracked files get an entry in a throwaway index, so that they are counted and paired with deleted ones like any
     * other. The entry's id is never read, as it matches no file on disk, so no object needs to be written.
     */
    private static final String FUNCTIONS = Status.AT_ROOT + """
            from=$1 to=$2
            shift 2
            compare() {
              set -- -M --no-ext-diff --no-textconv --ignore-submodules=dirty "$@"
              if [ -n "$from" ]; then
                git cat-file -e "$from" && git cat-file -e "$to" || exit 44
                git -c core.bigFileThreshold=16m diff-tree -r "$from" "$to" "$@"
              else
                git -c core.bigFileThreshold=16m diff-index "$base" "$@"
              fi
            }
            scratch_index() {
              scratch=$(mktemp -d) || exit
              trap 'rm -rf "$scratch"' EXIT
              trap 'exit 1' HUP PIPE TERM
              export GIT_INDEX_FILE="$scratch/index"
            }
            as_entries() { LC_ALL=C sed "s/^/100644 $base\t/"; }
            enter() { git -c core.splitIndex=false update-index --index-info; }
            """;

    private static final String LIST = FUNCTIONS + """
            entries=$(as_entries)
            if [ -n "$entries" ]; then
              index=$(git rev-parse --git-path index)
              scratch_index
              [ ! -e "$index" ] || cp -p "$index" "$GIT_INDEX_FILE" || exit
              printf '%s\\n' "$entries" | enter || exit
            fi
            compare -z --raw --numstat
            """;

    /** The index holds this file alone: to pass over 50,000 other entries, git 2.39 can take a second. */
    private static final String PATCH = FUNCTIONS + """
            context=$1
            shift
            if [ -z "$from" ]; then
              entries=$(git ls-files --stage -- "$@" && git ls-files --others --exclude-standard -- "$@" | as_entries) || exit
              scratch_index
              [ -z "$entries" ] || printf '%s\\n' "$entries" | enter || exit
            fi
            compare "-U$context" -- "$@"
            """;

    private final Git git;
    private final String from;
    private final String to;

    Comparer(Git git, GitComparison comparison) {
        this.git = git;
        this.from = requireNonNullElse(comparison.from(), "");
        this.to = requireNonNullElse(comparison.to(), "");
        if (!(from + to).isEmpty() && !Stream.of(from, to).allMatch(ID.asMatchPredicate())) {
            throw Problem.invalid("from and to must both be the full id of a tree or a commit.");
        }
    }

    GitChanges changes() {
        Status status;
        try {
            status = Status.read(git);
        } catch (Problem problem) {
            if (problem.body().code().equals("not_a_repository")) {
                return new GitChanges(null, List.of(), 0);
            }
            throw problem;
        }
        List<Status.Entry> untracked = from.isEmpty()
                ? status.entries().stream()
                        .filter(entry -> entry.untracked() && !entry.isRepository())
                        .toList()
                : List.of();
        List<Status.Entry> included = untracked.subList(0, Math.min(untracked.size(), MAX_FILES));
        List<GitFile> files = from.isEmpty() ? ofWorkingTree(status, included) : list(List.of());
        // A flood of new files must not push out the edits to those that are tracked.
        List<GitFile> listed = files.stream()
                .sorted(Comparator.comparing(file -> file.state() == GitFileState.ADDED))
                .limit(MAX_FILES)
                .sorted(Comparator.comparing(GitFile::path))
                .toList();
        return new GitChanges(status.head(), listed, files.size() - listed.size() + untracked.size() - included.size());
    }

    GitPatch patch(@Nullable String path, @Nullable String oldPath, boolean whole) {
        String context = whole ? "9999999" : "3";
        Git.Output output = checked(git.keeping(MAX_PATCH_BYTES)
                .script(PATCH, from, to, context, inside(path), inside(oldPath == null ? path : oldPath)));
        return new GitPatch(DiffOutput.hunks((output.cut() ? output : output.orThrow()).text()), output.cut());
    }

    private List<GitFile> ofWorkingTree(Status status, List<Status.Entry> untracked) {
        if (status.entries().isEmpty()) {
            return List.of();
        }
        Set<String> changed = paths(status, _ -> true);
        Set<String> conflicted = paths(status, Status.Entry::conflicted);
        List<GitFile> files = new ArrayList<>();
        for (GitFile file : list(untracked)) {
            if (conflicted.remove(file.path())) {
                files.add(new GitFile(
                        file.path(), null, GitFileState.CONFLICTED, file.type(), file.added(), file.removed(), null));
            } else if (changed.contains(file.path())) {
                // The others were only touched, which the index would know if it were refreshed.
                files.add(file);
            }
        }
        conflicted.forEach(path -> files.add(uncounted(path, GitFileState.CONFLICTED, GitFileType.TEXT)));
        paths(status, Status.Entry::isRepository)
                .forEach(path -> files.add(uncounted(path, GitFileState.ADDED, GitFileType.REPOSITORY)));
        return files;
    }

    private List<GitFile> list(List<Status.Entry> untracked) {
        String names = untracked.stream().map(Status.Entry::quoted).collect(joining("\n"));
        Git.Output output = git.reading(names.getBytes(ISO_8859_1)).script(LIST, from, to);
        return DiffOutput.files(checked(output).orThrow().text());
    }

    private static Git.Output checked(Git.Output output) {
        if (output.status() == TREE_IS_GONE) {
            throw Problem.conflict("changes_gone", "The repository no longer holds these changes.");
        }
        return output;
    }

    private static Set<String> paths(Status status, Predicate<Status.Entry> wanted) {
        return status.entries().stream().filter(wanted).map(Status.Entry::path).collect(toSet());
    }

    private static GitFile uncounted(String path, GitFileState state, GitFileType type) {
        return new GitFile(path, null, state, type, 0, 0, null);
    }

    private static String inside(@Nullable String path) {
        String text = Require.text(path, "path", MAX_PATH);
        if (Stream.of(text.split("/", -1)).anyMatch(Set.of("", ".", "..")::contains)) {
            throw Problem.invalid("path must name a file, starting from the repository's root.");
        }
        return text;
    }
}
