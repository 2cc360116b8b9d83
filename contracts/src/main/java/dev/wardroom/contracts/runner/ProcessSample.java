package dev.wardroom.contracts.runner;

import org.jspecify.annotations.Nullable;

/**
 * One process of a runtime. A figure that could not be read is absent.
 *
 * @param name of its program, without arguments, which can hold secrets
 * @param cpuMillis since it started
 */
public record ProcessSample(
        long pid,
        String name,
        @Nullable Long memoryBytes,
        @Nullable Long cpuMillis) {}
