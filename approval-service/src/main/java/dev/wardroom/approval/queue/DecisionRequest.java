package dev.wardroom.approval.queue;

import dev.wardroom.contracts.approval.Answer;
import dev.wardroom.platform.problem.Require;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param revision of the arguments that the person saw
 * @param remember always allow this exact thing in this project
 * @param reason for a denial, which the agent is told
 * @param answers one for each question, when a question is allowed
 */
public record DecisionRequest(
        Verdict decision,
        Integer revision,
        @Nullable Boolean remember,
        @Nullable String reason,
        @Nullable List<Answer> answers) {
    private static final int MAX_TEXT = 10_000;
    private static final int MAX_ANSWERS = 100;

    public enum Verdict {
        ALLOW,
        DENY
    }

    public DecisionRequest {
        Require.present(decision, "decision");
        Require.present(revision, "revision");
        reason = reason == null || reason.isBlank() ? null : Require.filled(reason, "reason", MAX_TEXT);
        for (Answer answer : Require.list(answers, "answers", MAX_ANSWERS)) {
            Require.present(answer.questionId(), "answers.questionId");
            Require.list(Require.present(answer.values(), "answers.values"), "answers.values", MAX_ANSWERS)
                    .forEach(value -> Require.filled(value, "An answer", MAX_TEXT));
        }
    }

    boolean remembered() {
        return Boolean.TRUE.equals(remember);
    }
}
