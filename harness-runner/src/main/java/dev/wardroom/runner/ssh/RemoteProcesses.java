package dev.wardroom.runner.ssh;

import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.process.Child;
import dev.wardroom.runner.process.Pty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Starts processes on one host, and sees to it that none is left, whatever became of the link or the runner. */
final class RemoteProcesses {
    private static final Logger LOG = Logger.getLogger(RemoteProcesses.class);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(3);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    /** Seldom enough for a server that bans those who keep failing to sign in. */
    private static final Duration LAST_RETRY = Duration.ofMinutes(15);

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");

    private final Console console;
    private final Links links;
    private final Links terminals;
    private final Path records;
    private final Set<SshChild> children = ConcurrentHashMap.newKeySet();
    private final Set<RemoteTree> leftovers;

    private CompletableFuture<?> round = CompletableFuture.completedFuture(null);
    private Instant nextRound = Instant.MIN;
    private Duration retry = FIRST_RETRY;

    RemoteProcesses(Console console, Links links, Links terminals, Path records, Set<RemoteTree> leftovers) {
        this.terminals = terminals;
        this.leftovers = leftovers;
        this.console = console;
        this.links = links;
        this.records = records;
    }

    /** Takes on a tree from an earlier life of the runner. */
    void inherit(Path record, RemoteTree.Saved saved) {
        leftovers.add(new RemoteTree(console, record, saved));
    }

    Child start(SshTarget target, List<String> command, String folder, Map<String, String> environment)
            throws IOException {
        return start(target, command, folder, environment, false);
    }

    Pty startOnPty(SshTarget target, List<String> command, String folder, Map<String, String> environment)
            throws IOException {
        return start(target, command, folder, environment, true).asPty();
    }

    private SshChild start(
            SshTarget target, List<String> command, String folder, Map<String, String> environment, boolean onPty)
            throws IOException {
        String script = script(folder, environment);
        String exec = command.stream().map(Shell::quote).collect(Collectors.joining(" ", "exec ", ""));
        try {
            return Aside.call(
                    () -> {
                        // What a cut link left may still hold the session that is about to be resumed.
                        reapLeftovers();
                        return begin(target, script, exec, onPty);
                    },
                    Child::end);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Assignments are built into the shell, so no value is ever an argument. */
    private static String script(String folder, Map<String, String> environment) throws IOException {
        StringBuilder script = new StringBuilder(RemoteTable.BORN)
                .append("birth=$(born $$)\ncd ")
                .append(Shell.quote(folder))
                .append(" || exit\nunset OLDPWD\nset -- \"$birth\"\n");
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (!VARIABLE.matcher(variable.getKey()).matches()) {
                throw new IOException("A shell cannot set a variable named " + variable.getKey() + ".");
            }
            script.append("export %s=%s\n".formatted(variable.getKey(), Shell.quote(variable.getValue())));
        }
        return script.toString();
    }

    private SshChild begin(SshTarget target, String script, String exec, boolean onPty) {
        RemoteTree tree = new RemoteTree(
                console, records.resolve(UUID.randomUUID().toString()), new RemoteTree.Saved(target, Set.of(), null));
        Shell shell = null;
        try {
            shell = onPty ? Shell.openOnPty(terminals) : Shell.open(links, Shell.WITHOUT_ENVIRONMENT);
            // The record comes before the process, so that no crash leaves one unrecorded.
            tree.save();
            String[] began = shell.ask(script + "export " + Child.MARKER_VARIABLE + "=" + tree.marker(), "$$ $1", exec)
                    .word()
                    .split(" ", 2);
            RemoteTree.Member root = new RemoteTree.Member(Long.parseLong(began[0]), began[1]);
            tree.adopt(List.of(root));
            SshChild child = new SshChild(shell, console, tree, root, this::reap);
            children.add(child);
            return child;
        } catch (IOException e) {
            if (shell != null) {
                shell.close();
                CompletableFuture<?> _ = reap(tree);
                if (!shell.isLinked()) {
                    throw SshFailures.dropped(target.destination());
                }
            }
            throw new UncheckedIOException(e);
        }
    }

    private CompletableFuture<?> reap(RemoteTree tree) {
        leftovers.add(tree);
        return CompletableFuture.runAsync(() -> end(tree), Thread.ofVirtual()::start);
    }

    private void reapLeftovers() {
        leftovers.forEach(this::end);
    }

    private void end(RemoteTree leftover) {
        leftover.end();
        leftovers.remove(leftover);
    }

    /** Never waits. For one thread only. */
    void tend() {
        links.tend();
        children.removeIf(SshChild::noticeExit);
        boolean wanted = !children.isEmpty() || leftovers.stream().anyMatch(RemoteTree::isPursued);
        if (wanted && round.isDone() && Instant.now().isAfter(nextRound)) {
            round = CompletableFuture.runAsync(this::makeRound, Thread.ofVirtual()::start);
        }
    }

    private void makeRound() {
        try {
            reapLeftovers();
            Map<RemoteTree, Set<RemoteTree.Member>> known =
                    children.stream().map(SshChild::tree).collect(Collectors.toMap(tree -> tree, RemoteTree::members));
            if (!known.isEmpty()) {
                RemoteTable table = RemoteTable.read(console, null);
                known.forEach((tree, members) -> tree.grow(table, members));
            }
            retry = FIRST_RETRY;
            nextRound = Instant.now().plus(WATCH_INTERVAL);
        } catch (HarnessFailure e) {
            LOG.infof("Cannot look after a host's processes: %s", e.text());
            leftovers.forEach(RemoteTree::miss);
            nextRound = Instant.now().plus(retry);
            retry = Collections.min(List.of(retry.multipliedBy(2), LAST_RETRY));
        }
    }

    /** Sets about ending every tree. */
    CompletableFuture<Void> endAll() {
        return CompletableFuture.allOf(Stream.concat(
                        children.stream()
                                .map(child -> CompletableFuture.supplyAsync(child::end, Thread.ofVirtual()::start)),
                        leftovers.stream().filter(RemoteTree::isPursued).map(this::reap))
                .toArray(CompletableFuture[]::new));
    }
}
