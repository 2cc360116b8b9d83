package dev.wardroom.runner.ssh;

import dev.wardroom.contracts.runner.ProcessSample;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.process.Child;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.process.Waits;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class SshChild implements Child {
    private static final Duration LAST_WORDS = Duration.ofSeconds(2);
    /** A Stop does not wait longer for a host that has fallen silent. The ending goes on without it. */
    private static final Duration END_PATIENCE = Duration.ofSeconds(10);

    private final Shell shell;
    private final Console console;
    private final RemoteTree tree;
    private final RemoteTree.Member root;
    private final CompletableFuture<Void> ending = new CompletableFuture<>();
    private final CompletableFuture<Exit> exit;
    private volatile boolean cutOff;

    /** @param reap sets about ending a tree */
    SshChild(
            Shell shell,
            Console console,
            RemoteTree tree,
            RemoteTree.Member root,
            Function<RemoteTree, CompletableFuture<?>> reap) {
        this.shell = shell;
        this.console = console;
        this.tree = tree;
        this.root = root;
        exit = ending.thenApplyAsync(
                _ -> finish(reap.apply(tree)), Thread.ofVirtual().name("end-process")::start);
    }

    @Override
    public OutputStream input() {
        return shell.input();
    }

    @Override
    public InputStream output() {
        return shell.output();
    }

    @Override
    public boolean alive() {
        return !ending.isDone() && shell.isRunning();
    }

    @Override
    public Set<Long> processes() {
        return running().stream().map(row -> row.sample().pid()).collect(Collectors.toSet());
    }

    /** Linux's table has only 15 characters of a name, and a program may put another there. */
    @Override
    public List<ProcessSample> samples() {
        List<ProcessSample> samples =
                running().stream().map(RemoteTable.Row::sample).toList();
        String ids = samples.stream().map(sample -> " " + sample.pid()).collect(Collectors.joining());
        List<String> programs = List.of(console.run(
                        "for id in" + ids + "; do file=$(readlink /proc/$id/exe); printf '%s/' \"${file##*/}\"; done")
                .text()
                .replace(" (deleted)", "")
                .split("/", -1));
        return IntStream.range(0, samples.size())
                .mapToObj(at -> named(samples.get(at), programs.get(at)))
                .toList();
    }

    @Override
    public Map<Long, String> commandLines() {
        Map<Long, String> lines = new HashMap<>();
        for (long id : processes()) {
            String line = console.run(
                            "cat /proc/%1$d/cmdline 2>/dev/null || ps -ww -o args= -p %1$d; true".formatted(id))
                    .text();
            if (!line.isBlank()) {
                lines.put(id, line);
            }
        }
        return lines;
    }

    private static ProcessSample named(ProcessSample sample, String program) {
        return program.isEmpty()
                ? sample
                : new ProcessSample(sample.pid(), program, sample.memoryBytes(), sample.cpuMillis());
    }

    private List<RemoteTable.Row> running() {
        if (tree.hasEnded()) {
            return List.of();
        }
        if (!shell.isLinked()) {
            throw HarnessFailure.linkLost();
        }
        return tree.search();
    }

    Pty asPty() {
        return new Pty(this, shell::resize, shell::hangUp);
    }

    RemoteTree tree() {
        return tree;
    }

    /** Its output stays open while anything that it started holds it, so the exit has to be looked for. */
    boolean noticeExit() {
        if (!shell.isRunning() || !tree.members().contains(root)) {
            ending.complete(null);
        }
        return ending.isDone();
    }

    @Override
    public Exit end() {
        ending.complete(null);
        return exit.join();
    }

    @Override
    public boolean wasCutOff() {
        return cutOff;
    }

    private Exit finish(CompletableFuture<?> reaped) {
        if (shell.isLinked()) {
            Waits.isDone(reaped, END_PATIENCE);
        }
        int status = shell.status(LAST_WORDS);
        cutOff = status < 0 && !shell.isLinked();
        shell.hangUp();
        return new Exit(status, cutOff ? "The SSH connection was lost." : shell.errors());
    }
}
