package dev.wardroom.runner.terminal;

import dev.wardroom.contracts.terminal.Terminal;
import dev.wardroom.contracts.terminal.TerminalOrder;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.runner.RunnerSettings;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.process.LocalPtys;
import dev.wardroom.runner.process.Pty;
import dev.wardroom.runner.process.Transport;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** This runner's terminals. They last no longer than it does, so they are recorded nowhere else. */
@Singleton
public class Terminals {
    private static final int MAX_PER_PERSON = 32;
    private static final int KEPT_MINUTES = 60;

    private final Harnesses harnesses;
    private final boolean inContainer;
    private final Map<UUID, OpenTerminal> all = new ConcurrentHashMap<>();
    /** These count against the limit too. */
    private final Set<TerminalOrder> opening = ConcurrentHashMap.newKeySet();

    Terminals(Harnesses harnesses, RunnerSettings settings) throws IOException {
        this.harnesses = harnesses;
        this.inContainer = settings.inContainer();
        LocalPtys.unpackIn(settings.state().resolve("native"));
    }

    List<Terminal> list() {
        return all.values().stream()
                .map(OpenTerminal::describe)
                .sorted(Comparator.comparing(Terminal::createdAt))
                .toList();
    }

    /** Whether one that has not ended was opened in this folder or below it, by anyone and on any host. */
    public boolean anyIn(String folder) {
        return list().stream()
                .anyMatch(terminal -> terminal.exit() == null && (terminal.folder() + "/").startsWith(folder + "/"));
    }

    OpenTerminal get(UUID id) {
        return Optional.ofNullable(all.get(id)).orElseThrow(() -> Problem.notFound("terminal"));
    }

    Terminal open(Transport host, TerminalOrder order) {
        reserve(order);
        try {
            Program program = order.signIn() == null
                    ? Program.shell(host, Require.present(order.shell(), "shell"))
                    : Program.signIn(host, harnesses, order.signIn(), inContainer);
            Pty pty = host.startOnPty(program.command(), program.folder(), program.environment());
            return keep(order, program, pty);
        } catch (IOException e) {
            throw Problem.conflict("start_failed", "The terminal could not be opened. " + e.getMessage());
        } finally {
            opening.remove(order);
        }
    }

    void end(UUID id) {
        Optional.ofNullable(all.remove(id)).ifPresent(OpenTerminal::end);
    }

    private synchronized void reserve(TerminalOrder order) {
        List<Terminal> own = ownedBy(order.ownerId());
        long coming = opening.stream()
                .filter(other -> other.ownerId().equals(order.ownerId()))
                .count();
        if (own.size() + coming >= MAX_PER_PERSON) {
            Terminal spent = own.stream()
                    .filter(terminal -> terminal.exit() != null)
                    .findFirst()
                    .orElseThrow(() -> Problem.conflict(
                            "too_many_terminals",
                            "You have " + MAX_PER_PERSON + " terminals open on this runner. End one under Terminals."));
            all.remove(spent.id());
        }
        opening.add(order);
    }

    private synchronized Terminal keep(TerminalOrder order, Program program, Pty pty) {
        UUID id = order.id();
        Terminal terminal = new Terminal(
                id,
                order.ownerId(),
                order.hostId(),
                order.projectId(),
                order.chatId(),
                unusedTitle(order.ownerId(), program.title()),
                program.folder(),
                order.signIn() == null ? null : order.signIn().agent().harness(),
                Instant.now(),
                null);
        OpenTerminal open = new OpenTerminal(terminal, pty);
        all.put(id, open);
        opening.remove(order);
        CompletableFuture<Void> _ = open.finished().thenRun(() -> forgetLater(id));
        return terminal;
    }

    /** The timer holds only the id, so that a terminal which is closed sooner frees its output. */
    private void forgetLater(UUID id) {
        CompletableFuture.delayedExecutor(KEPT_MINUTES, TimeUnit.MINUTES).execute(() -> all.remove(id));
    }

    private String unusedTitle(UUID ownerId, String title) {
        List<String> taken = ownedBy(ownerId).stream().map(Terminal::title).toList();
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? title : title + " " + number)
                .filter(candidate -> !taken.contains(candidate))
                .findFirst()
                .orElseThrow();
    }

    private List<Terminal> ownedBy(UUID ownerId) {
        return list().stream()
                .filter(terminal -> terminal.ownerId().equals(ownerId))
                .toList();
    }
}
