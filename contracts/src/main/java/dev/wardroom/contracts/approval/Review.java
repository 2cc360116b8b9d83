package dev.wardroom.contracts.approval;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where an action's card stands, with the arguments as people have edited them. */
public record Review(
        ApprovalStatus status,
        int revision,
        Map<String, String> arguments,
        @Nullable Decision decision) {}
