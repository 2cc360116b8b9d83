package dev.wardroom.contracts.resources;

import dev.wardroom.contracts.runner.ProcessSample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param server the process that the runner is in
 * @param memory of the runner's own machine
 */
public record RunnerReading(ProcessSample server, @Nullable HostMemory memory, List<RuntimeReading> runtimes) {}
