package dev.wardroom.runner.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.git.Git;
import dev.wardroom.runner.git.Scripts;
import dev.wardroom.runner.process.Transport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The snapshots of one folder. Nothing here writes the person's index, stash, HEAD or branches. */
final class Snapshots {
    static final String NO_REPOSITORY = "not_a_repository";

    private static final String SHARED = Scripts.named("snapshot");
    private static final String TAKE = SHARED + Scripts.named("take");
    private static final String KEEP = SHARED + Scripts.named("keep");
    private static final String CARRY = SHARED + Scripts.named("carry");
    /** The longest that a turn's first tool can be kept waiting. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final Duration CARRY_PATIENCE = Duration.ofSeconds(90);
    private static final int MAX_NAMED = 5;

    record Kept(String after, int files, int added, int removed) {}

    private final Transport host;
    private final String folder;

    Snapshots(Transport host, String folder) {
        this.host = host;
        this.folder = folder;
    }

    /** Starts no process. */
    boolean mayBeInRepository() {
        return Stream.iterate(Path.of(folder), Objects::nonNull, Path::getParent)
                .anyMatch(place -> host.files().mayExist(place.resolve(".git").toString()));
    }

    Snapshot atStart(UUID chatId) {
        return Snapshot.parse(
                checked(git().script(TAKE, refs(chatId) + "start", "")).bytes());
    }

    Snapshot since(Snapshot before) {
        String omitted = Stream.concat(before.unseen().stream(), before.large().stream())
                .map(path -> path + "\0")
                .collect(Collectors.joining());
        return Snapshot.parse(checked(git().reading(omitted.getBytes(ISO_8859_1))
                        .script(TAKE, "", before.tree(), before.head(), before.seconds()))
                .bytes());
    }

    /** Keeps both from git's garbage collection, with the later one made to leave these changes out. */
    Kept keep(UUID chatId, Snapshot before, Snapshot after, List<Snapshot.Change> leftOut) {
        String entries = leftOut.stream().map(Snapshot.Change::oldEntry).collect(Collectors.joining());
        String said = checked(git().reading(entries.getBytes(ISO_8859_1))
                        .script(KEEP, refs(chatId), before.tree(), after.tree()))
                .text();
        return new Kept(
                said.substring(0, said.indexOf('\n')),
                figure(said, "file"),
                figure(said, "insertion"),
                figure(said, "deletion"));
    }

    void carry(String from, String to) {
        Git.Output output = git().within(CARRY_PATIENCE).script(CARRY, from, to);
        switch (output.status()) {
            case 5 ->
                throw Problem.conflict(
                        "snapshot_gone", "This turn's snapshots are no longer in the repository. Nothing was changed.");
            case 6 ->
                throw Problem.conflict(
                        "changed_since", clash(List.of(output.text().split("\0"))));
            case 7 ->
                throw Problem.conflict(
                        "changed_since", "A file is in the way, so nothing was changed. " + output.complaint());
            case 8 ->
                throw Problem.conflict(
                        "write_failed",
                        "Not every file could be written. " + output.complaint()
                                + " git has them as they were a moment ago, in the tree "
                                + output.text().strip() + ".");
            default -> checked(output);
        }
    }

    /** For a folder that is a repository's git folder. */
    void forget(UUID chatId) {
        if (host.files().mayExist(folder + "/HEAD")) {
            git().with("GIT_DIR", folder)
                    .script(
                            "git for-each-ref --format='delete %(refname)' \"$1\" | git update-ref --stdin",
                            refs(chatId))
                    .orThrow();
        }
    }

    private static String clash(List<String> paths) {
        String named = paths.stream().limit(MAX_NAMED).collect(Collectors.joining(", "));
        return named + (paths.size() > MAX_NAMED ? " and " + (paths.size() - MAX_NAMED) + " more" : "")
                + (paths.size() == 1 ? " has" : " have")
                + " changed since in the same places, so nothing was changed. Undo the later changes first.";
    }

    private static Git.Output checked(Git.Output output) {
        return switch (output.status()) {
            case 3 -> throw Problem.conflict(NO_REPOSITORY, output.complaint());
            case 4 ->
                throw Problem.conflict(
                        "too_much_uncommitted",
                        "The folder has over 5,000 files, or 200 MB, that are neither committed nor ignored. Commit them, or add them to .gitignore.");
            default -> output.orThrow();
        };
    }

    private static int figure(String statistics, String noun) {
        Matcher found = Pattern.compile(" (\\d+) " + noun).matcher(statistics);
        return found.find() ? Integer.parseInt(found.group(1)) : 0;
    }

    private static String refs(UUID chatId) {
        return "refs/wardroom/" + chatId + "/";
    }

    private Git git() {
        return Git.in(host, folder).within(PATIENCE);
    }
}
