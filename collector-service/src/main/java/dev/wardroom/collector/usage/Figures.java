package dev.wardroom.collector.usage;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.collector.usage.Figure.Part;
import dev.wardroom.contracts.resources.Census.HostCensus;
import dev.wardroom.contracts.resources.RuntimeReading;
import dev.wardroom.contracts.runner.ProcessSample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a host's census into figures. Processes tell their CPU time so far, so a rate takes two. */
final class Figures {
    /** A build can run any number of programs, and only a chat's largest get a history. */
    static final int PROGRAMS = 8;

    private final HostCensus host;
    private final Duration elapsed;
    private final Map<Long, Long> cpuBefore = new HashMap<>();

    /** Whether every process was seen before, so that one that was not has started since. */
    private final boolean complete;

    private Figures(HostCensus host, @Nullable HostCensus before, Duration elapsed) {
        this.host = host;
        this.elapsed = elapsed;
        complete = before != null && before.answered() && allRead(before);
        if (before != null) {
            Stream.concat(Stream.ofNullable(before.server()), processesOf(before).stream())
                    .forEach(process -> cpuBefore.put(process.pid(), requireNonNullElse(process.cpuMillis(), 0L)));
        }
    }

    static List<Figure> of(HostCensus host, @Nullable HostCensus before, Duration elapsed) {
        return host.answered() ? new Figures(host, before, elapsed).all() : List.of();
    }

    private List<Figure> all() {
        List<Figure> figures = new ArrayList<>();
        if (host.server() != null) {
            figures.add(sum(Part.SERVER, null, null, List.of(host.server())));
        }
        if (host.runtimes().isEmpty()) {
            figures.add(new Figure(host.id(), Part.RUNTIMES, null, null, 0.0, 0L));
        } else if (allRead(host)) {
            figures.add(sum(Part.RUNTIMES, null, null, processesOf(host)));
        }
        for (RuntimeReading runtime : host.runtimes()) {
            figures.add(sum(Part.CHAT, runtime.chatId(), null, runtime.processes()));
            runtime.processes().stream().collect(Collectors.groupingBy(ProcessSample::name)).entrySet().stream()
                    .map(named -> sum(Part.PROGRAM, runtime.chatId(), named.getKey(), named.getValue()))
                    .sorted(Comparator.comparingLong(figure -> -requireNonNullElse(figure.memoryBytes(), 0L)))
                    .limit(PROGRAMS)
                    .forEach(figures::add);
        }
        return figures;
    }

    private Figure sum(Part part, @Nullable UUID chatId, @Nullable String program, List<ProcessSample> processes) {
        Optional<Double> cpu = processes.stream()
                .flatMap(process -> cpuSince(process).stream())
                .reduce(Long::sum)
                .map(millis -> Math.round(1000.0 * millis / Math.max(1, elapsed.toMillis())) / 10.0);
        Optional<Long> memory = processes.stream()
                .flatMap(process -> Stream.ofNullable(process.memoryBytes()))
                .reduce(Long::sum);
        return new Figure(host.id(), part, chatId, program, cpu.orElse(null), memory.orElse(null));
    }

    private Optional<Long> cpuSince(ProcessSample process) {
        Long before = cpuBefore.get(process.pid());
        if (before == null && !complete) {
            return Optional.empty();
        }
        // Less than before means another process with the same id, as after a container's restart.
        return Optional.ofNullable(process.cpuMillis()).map(now -> before == null || now < before ? now : now - before);
    }

    private static boolean allRead(HostCensus host) {
        return host.runtimes().stream().noneMatch(runtime -> runtime.processes().isEmpty());
    }

    private static List<ProcessSample> processesOf(HostCensus host) {
        return host.runtimes().stream()
                .flatMap(runtime -> runtime.processes().stream())
                .toList();
    }
}
