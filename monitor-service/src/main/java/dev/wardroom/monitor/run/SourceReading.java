package dev.wardroom.monitor.run;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one source gave a run: a text or an error.
 *
 * @param integrationId absent for the body of the webhook that started the run
 * @param text absent too once the run was skipped, since it was the same as before
 * @param cut whether the source had more than the agent was given
 */
public record SourceReading(
        @Nullable UUID integrationId,
        String name,
        @Nullable String text,
        boolean cut,
        @Nullable String error) {}
