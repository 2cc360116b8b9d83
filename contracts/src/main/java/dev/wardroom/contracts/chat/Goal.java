package dev.wardroom.contracts.chat;

import org.jspecify.annotations.Nullable;

/**
 * What a chat works towards.
 *
 * @param tokensUsed since the goal was set, counted as {@link Usage#tokens} are
 * @param selfDriven whether the harness has taken the goal on: it then starts turns by itself, and counts the tokens
 */
public record Goal(
        String objective, @Nullable Long tokenBudget, long tokensUsed, GoalStatus status, boolean selfDriven) {
    /** Codex takes no more. */
    public static final int MAX_OBJECTIVE = 4000;

    public enum GoalStatus {
        ACTIVE,
        PAUSED,
        /** The harness cannot go on without a person. */
        BLOCKED,
        /** The provider's allowance is used up. */
        PROVIDER_LIMITED,
        OVER_BUDGET,
        COMPLETE
    }

    public Goal {
        if (tokenBudget != null && tokensUsed >= tokenBudget && status != GoalStatus.COMPLETE) {
            status = GoalStatus.OVER_BUDGET;
        }
    }

    public boolean active() {
        return status == GoalStatus.ACTIVE;
    }

    public Goal with(GoalStatus next) {
        return new Goal(objective, tokenBudget, tokensUsed, next, selfDriven);
    }
}
