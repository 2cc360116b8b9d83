package dev.wardroom.monitor.monitor;

import static java.util.Objects.requireNonNull;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import org.jspecify.annotations.Nullable;

/** @param perDay in any 24 hours */
public record ActionCaps(Integer perRun, Integer perDay) {
    public static final ActionCaps DEFAULT = new ActionCaps(10, 100);

    public ActionCaps {
        requireUpTo(perRun, "caps.perRun", 200);
        requireUpTo(perDay, "caps.perDay", 10_000);
    }

    private static void requireUpTo(@Nullable Integer value, String field, int max) {
        if (Require.present(value, field) < 1 || requireNonNull(value) > max) {
            throw Problem.invalid(field + " must be from 1 to " + max + ".");
        }
    }
}
