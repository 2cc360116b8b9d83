package dev.wardroom.runner.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;

import dev.wardroom.contracts.git.GitHead;
import dev.wardroom.contracts.git.NewCommit;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.List;
import java.util.Map;

/** Commits chosen files as they are in the working tree, and leaves whatever else is staged as it was. */
final class Commits {
    private static final int MAX_MESSAGE = 20_000;
    private static final int MAX_PATHS = 10_000;

    /**
     * {@code git commit --only} needs new files to be staged first, which a refusing hook would leave behind, and it puts
     * back a file that was untracked with {@code git rm --cached}. So this builds the commit in an index of its own, and
     * holds the real one's lock meanwhile, as git does. The input is index entries, an empty line, and names.
     */
    private static final String SCRIPT = """
            exec 2>&1
            own=$(git rev-parse --absolute-git-dir) || exit
            if ! (set -C; : > "$own/index.lock") 2>/dev/null; then
              echo "$own/index.lock cannot be made. Another git command is running, or one has crashed and left it."
              exit 1
            fi
            export GIT_INDEX_FILE="$own/wardroom-commit-index"
            trap 'rm -f "$GIT_INDEX_FILE" "$GIT_INDEX_FILE.lock" "$own/index.lock"' EXIT
            trap 'exit 1' HUP PIPE TERM
            copy_index() { rm -f "$GIT_INDEX_FILE"; [ ! -e "$own/index" ] || cp -p "$own/index" "$GIT_INDEX_FILE"; }
            """ + Status.AT_ROOT + """
            copy_index && git read-tree --reset "$base" || exit
            while read -r entry && [ -n "$entry" ]; do printf '%s\\n' "$entry"; done | git update-index --index-info || exit
            git update-index --add --remove --replace --stdin || exit
            git commit --quiet --message "$1" </dev/null || exit
            copy_index && git diff-tree -r --no-renames "$base" HEAD |
              LC_ALL=C sed 's/^:[0-7]* \\([0-7]*\\) [0-9a-f]* \\([0-9a-f]*\\) [A-Z]/\\1 \\2/' | git update-index --index-info || exit
            git update-index -q --unmerged --refresh
            mv "$GIT_INDEX_FILE" "$own/index"
            """;

    private Commits() {}

    static GitHead create(Git git, Status status, NewCommit commit) {
        String message = Require.filled(commit.message(), "message", MAX_MESSAGE);
        List<String> paths = Require.list(commit.paths(), "paths", MAX_PATHS);
        if (paths.isEmpty()) {
            throw Problem.invalid("Choose at least one file to commit.");
        }
        String operation = status.head().operation();
        if (operation != null) {
            throw Problem.conflict(
                    "git_operation", "A " + operation + " is under way. Finish it in a terminal, or ask the agent to.");
        }
        Map<String, List<Status.Entry>> known = status.entries().stream().collect(groupingBy(Status.Entry::path));
        StringBuilder staged = new StringBuilder();
        StringBuilder edited = new StringBuilder();
        for (String path : paths) {
            for (Status.Entry entry : committable(path, known.getOrDefault(path, List.of()))) {
                if (entry.staged() != null) {
                    staged.append(entry.staged())
                            .append('\t')
                            .append(entry.quoted())
                            .append('\n');
                }
                if (entry.edited()) {
                    edited.append(entry.quoted()).append('\n');
                }
            }
        }
        git.acting()
                .reading((staged + "\n" + edited).getBytes(ISO_8859_1))
                .script(SCRIPT, message)
                .orRefuse("commit_failed", "git did not commit.");
        return Status.read(git).head();
    }

    private static List<Status.Entry> committable(String path, List<Status.Entry> entries) {
        if (entries.isEmpty()) {
            throw Problem.conflict("not_changed", path + " has no changes any more. Look at the list again.");
        }
        if (entries.getFirst().conflicted()) {
            throw Problem.conflict("git_conflict", path + " has conflicts. Resolve them and stage it first.");
        }
        if (entries.getFirst().isRepository()) {
            throw Problem.invalid(path + " is a repository of its own. Add it as a submodule, or ignore it.");
        }
        return entries;
    }
}
