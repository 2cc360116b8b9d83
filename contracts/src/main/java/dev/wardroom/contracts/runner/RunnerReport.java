package dev.wardroom.contracts.runner;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner has gathered since its last report. It has one report in flight at a time, and repeats it until the
 * broker has it.
 *
 * @param epoch rises with each start of the runner
 * @param heartbeat true as of the end of this report's {@code outputs}
 */
public record RunnerReport(
        String runnerId,
        long epoch,
        List<ChatOutput> outputs,
        @Nullable Heartbeat heartbeat) implements RunnerRecord {}
