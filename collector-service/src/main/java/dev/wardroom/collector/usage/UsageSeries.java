package dev.wardroom.collector.usage;

import dev.wardroom.collector.usage.UsageStore.Step;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What something uses now, and has used. A reading that is missing is absent, and so is its step.
 *
 * @param cpuPercent of one core
 * @param memoryBytes resident
 * @param history oldest first, with the highest readings of each step
 */
public record UsageSeries(
        @Nullable Double cpuPercent, @Nullable Long memoryBytes, List<UsagePoint> history) {
    public record UsagePoint(
            Instant at,
            @Nullable Double cpuPercent,
            @Nullable Long memoryBytes) {}

    /** The sum of the figures that match. */
    static UsageSeries of(List<Figure> now, List<Step> steps, Predicate<Figure> matches) {
        List<Figure> current = now.stream().filter(matches).toList();
        Map<Instant, List<Figure>> byStep = steps.stream()
                .filter(step -> matches.test(step.figure()))
                .collect(Collectors.groupingBy(
                        Step::at, TreeMap::new, Collectors.mapping(Step::figure, Collectors.toList())));
        return new UsageSeries(
                cpu(current),
                memory(current),
                byStep.entrySet().stream()
                        .map(step -> new UsagePoint(step.getKey(), cpu(step.getValue()), memory(step.getValue())))
                        .toList());
    }

    private static @Nullable Double cpu(List<Figure> figures) {
        return figures.stream()
                .flatMap(figure -> Stream.ofNullable(figure.cpuPercent()))
                .reduce(Double::sum)
                .orElse(null);
    }

    private static @Nullable Long memory(List<Figure> figures) {
        return figures.stream()
                .flatMap(figure -> Stream.ofNullable(figure.memoryBytes()))
                .reduce(Long::sum)
                .orElse(null);
    }
}
