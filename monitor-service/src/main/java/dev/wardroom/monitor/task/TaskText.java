package dev.wardroom.monitor.task;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Lines;
import dev.wardroom.platform.problem.Require;
import java.text.Normalizer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The part of a task that a person or an agent writes. */
public record TaskText(String title, String detail, Lane lane, Priority priority) {
    public static final int MAX_TITLE = 300;
    public static final int MAX_DETAIL = 20_000;

    public static TaskText of(
            @Nullable String title, @Nullable String detail, @Nullable Lane lane, @Nullable Priority priority) {
        return new TaskText(
                Lines.oneLine(Require.filled(title, "title", MAX_TITLE)),
                Require.text(requireNonNullElse(detail, ""), "detail", MAX_DETAIL),
                requireNonNullElse(lane, Lane.USER),
                requireNonNullElse(priority, Priority.NORMAL));
    }

    TaskText inLane(Lane lane) {
        return new TaskText(title, detail, lane, priority);
    }

    /** What two filings of one task have in common. */
    public static String key(String title) {
        return Normalizer.normalize(Lines.oneLine(title), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.$", "");
    }
}
