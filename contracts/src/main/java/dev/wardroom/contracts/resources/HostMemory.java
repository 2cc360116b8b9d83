package dev.wardroom.contracts.resources;

/** A machine's memory, or that of the container's limit if less is left there. Cache that can be dropped is available. */
public record HostMemory(long totalBytes, long availableBytes) {}
