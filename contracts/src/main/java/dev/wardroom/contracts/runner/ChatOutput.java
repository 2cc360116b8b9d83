package dev.wardroom.contracts.runner;

import java.util.List;
import java.util.UUID;

/** @param number counts a chat's outputs within an epoch, from 1, so that repeats and losses show */
public record ChatOutput(UUID chatId, long number, List<RuntimeEvent> events) {}
