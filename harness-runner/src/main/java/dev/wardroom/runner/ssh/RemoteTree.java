package dev.wardroom.runner.ssh;

import dev.wardroom.contracts.host.SshTarget;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.secret.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The processes on a host that came from one start, and their record on the runner's disk. As on the runner's own
 * machine, a process belongs if it was seen below a member or carries the tree's marker.
 */
final class RemoteTree {
    private static final Logger LOG = Logger.getLogger(RemoteTree.class);
    private static final Duration GRACE = Duration.ofSeconds(1);
    private static final Duration POLL = Duration.ofMillis(40);
    private static final int MAX_KILLS = 10;
    private static final Duration PURSUIT = Duration.ofDays(1);

    record Member(long pid, String born) {}

    /**
     * With the way to the host, so that a runner that has crashed finds it unasked.
     *
     * @param missedSince when the first try to end it failed
     */
    record Saved(
            SshTarget target, Set<Member> members, @Nullable Instant missedSince) {}

    private final Console console;
    private final Path record;
    private final SshTarget target;
    private final Set<Member> members;
    private final ReentrantLock ending = new ReentrantLock();
    private volatile boolean ended;
    private volatile @Nullable Instant missedSince;

    RemoteTree(Console console, Path record, Saved saved) {
        this.console = console;
        this.record = record;
        target = saved.target();
        members = new HashSet<>(saved.members());
        missedSince = saved.missedSince();
    }

    String marker() {
        return record.getFileName().toString();
    }

    boolean hasEnded() {
        return ended;
    }

    synchronized void save() throws IOException {
        if (!ended) {
            PrivateFiles.write(record, Json.write(new Saved(target, members, missedSince)));
        }
    }

    synchronized void adopt(Collection<Member> found) {
        if (members.addAll(found)) {
            saveIfPossible();
        }
    }

    /** Notes that its host could not be reached. */
    synchronized void miss() {
        if (missedSince == null) {
            missedSince = Instant.now();
            saveIfPossible();
        }
    }

    /** Whether its host, which may have been deleted, is still worth dialling for its sake alone. */
    boolean isPursued() {
        Instant since = missedSince;
        return since == null || Instant.now().isBefore(since.plus(PURSUIT));
    }

    private void saveIfPossible() {
        try {
            save();
        } catch (IOException e) {
            LOG.warnf("Cannot record processes in %s: %s", record, e);
        }
    }

    /** Adopts what the table shows to belong, and answers with the members that run. */
    synchronized List<RemoteTable.Row> grow(RemoteTable table, Set<Member> knownBefore) {
        Map<Long, List<RemoteTable.Row>> children =
                table.rows().values().stream().collect(Collectors.groupingBy(RemoteTable.Row::parent));
        Deque<RemoteTable.Row> pending = table.rows().values().stream()
                .filter(row -> members.contains(member(row))
                        || table.marked().contains(row.sample().pid()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<Member, RemoteTable.Row> running = new HashMap<>();
        while (!pending.isEmpty()) {
            RemoteTable.Row row = pending.pop();
            if (running.put(member(row), row) == null) {
                pending.addAll(children.getOrDefault(row.sample().pid(), List.of()));
            }
        }
        // One that joined while the table was on its way is not in it, and is not dead.
        members.removeIf(member -> knownBefore.contains(member) && !running.containsKey(member));
        adopt(running.keySet());
        return List.copyOf(running.values());
    }

    synchronized Set<Member> members() {
        return Set.copyOf(members);
    }

    List<RemoteTable.Row> search() {
        Set<Member> known = members();
        return grow(RemoteTable.read(console, marker()), known);
    }

    /** Fails if the host cannot be reached, and then keeps the record. */
    void end() {
        ending.lock();
        try {
            if (!ended) {
                terminate();
            }
        } finally {
            ending.unlock();
        }
    }

    private void terminate() {
        List<RemoteTable.Row> running = search();
        signal("TERM", running);
        Instant deadline = Instant.now().plus(GRACE);
        while (!running.isEmpty() && Instant.now().isBefore(deadline)) {
            running = searchSoon();
        }
        // Again and again, because a process may start another before it dies.
        for (int round = 0; round < MAX_KILLS && !running.isEmpty(); round++) {
            signal("KILL", running);
            running = searchSoon();
        }
        if (!running.isEmpty()) {
            LOG.warnf("Cannot end processes %s on %s. The next start tries again.", members(), target.destination());
        }
        forget(running.isEmpty());
    }

    private synchronized void forget(boolean recordToo) {
        ended = true;
        try {
            if (recordToo) {
                Files.deleteIfExists(record);
            }
        } catch (IOException e) {
            LOG.warnf("Cannot delete %s: %s", record, e);
        }
    }

    private List<RemoteTable.Row> searchSoon() {
        LockSupport.parkNanos(POLL.toNanos());
        return search();
    }

    /** Each is looked at once more on the host, in case its id has passed to another process meanwhile. */
    private void signal(String name, List<RemoteTable.Row> rows) {
        if (!rows.isEmpty()) {
            console.run(RemoteTable.BORN
                    + rows.stream()
                            .map(row -> "[ \"$(born %1$d)\" = %2$s ] && kill -s %3$s %1$d"
                                    .formatted(row.sample().pid(), Shell.quote(row.born()), name))
                            .collect(Collectors.joining("\n")));
        }
    }

    static Member member(RemoteTable.Row row) {
        return new Member(row.sample().pid(), row.born());
    }
}
