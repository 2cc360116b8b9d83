package dev.wardroom.monitor.monitor;

import dev.wardroom.monitor.run.RunStatus;
import java.time.Instant;
import java.util.UUID;

public record LastVerdict(UUID runId, RunStatus status, String summary, Instant at) {}
