package dev.wardroom.contracts.approval;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param decidedBy a person's name; for a remembered rule, its maker's
 * @param byRule whether a remembered rule gave the answer
 */
public record Decision(
        boolean allowed,
        String decidedBy,
        boolean byRule,
        @Nullable String reason,
        List<Answer> answers) {}
