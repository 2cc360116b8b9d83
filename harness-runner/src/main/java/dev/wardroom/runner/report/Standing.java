package dev.wardroom.runner.report;

import java.util.List;
import java.util.UUID;

/** Where a chat stands, as a heartbeat tells it. */
public record Standing(long lastTurn, boolean turnOpen, boolean live, List<UUID> openRequests) {}
