package dev.wardroom.contracts.allowance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a provider said of an agent's allowance: its windows, or else why there are none. */
public record Reading(
        Provider provider, List<Window> windows, @Nullable String problem) {
    /** @param readings none if the agent uses no provider whose allowance can be read */
    public record All(List<Reading> readings) {}

    /** @param otherwise the reason, should there be no windows */
    public static Reading of(Provider provider, List<Window> windows, String otherwise) {
        return new Reading(provider, windows, windows.isEmpty() ? otherwise : null);
    }

    public static Reading missing(Provider provider, String problem) {
        return new Reading(provider, List.of(), problem);
    }
}
