package dev.wardroom.contracts.allowance;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How much of one period's allowance is used.
 *
 * @param name as people see it. It tells a provider's windows apart
 */
public record Window(
        String name, double usedPercent, @Nullable Instant resetsAt) {
    public Window {
        usedPercent = Math.clamp(usedPercent, 0, 100);
    }

    public static String nameOf(Duration length) {
        if (length.equals(Duration.ofDays(7))) {
            return "Week";
        }
        if (length.equals(Duration.ofDays(1))) {
            return "Day";
        }
        if (length.toHours() >= 48) {
            return length.toDays() + " days";
        }
        return length.toHours() >= 2 ? length.toHours() + " hours" : length.toMinutes() + " minutes";
    }
}
