package dev.wardroom.monitor.connector;

import java.util.Map;
import java.util.UUID;

/** @param id the same for an action whenever it is named, so it serves as an idempotency key */
public record Write(UUID id, String capability, Map<String, String> arguments, Map<String, String> safety) {}
