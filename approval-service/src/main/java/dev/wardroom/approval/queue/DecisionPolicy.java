package dev.wardroom.approval.queue;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.approval.Answer;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.problem.Problem;
import java.util.List;

/** Whether a person's answer counts, free of I/O. */
final class DecisionPolicy {
    private DecisionPolicy() {}

    static Decision decide(StoredApproval approval, DecisionRequest request, Caller caller) {
        requireOpen(approval, request.revision());
        boolean allowed = request.decision() == DecisionRequest.Verdict.ALLOW;
        if (request.remembered() && (!allowed || approval.request().fingerprint() == null)) {
            throw Problem.invalid("Only allowing a command, an edit or a tool call can be remembered.");
        }
        List<Question> questions =
                allowed ? requireNonNullElse(approval.request().arguments().questions(), List.of()) : List.of();
        List<Answer> given = requireNonNullElse(request.answers(), List.of());
        List<Answer> answers =
                questions.stream().map(question -> answerTo(question, given)).toList();
        return new Decision(allowed, caller.name(), false, request.reason(), answers);
    }

    static void requireOpen(StoredApproval approval, int revision) {
        if (approval.decision() != null) {
            Decision first = approval.decision();
            throw Problem.conflict(
                    "already_decided",
                    first.decidedBy() + " has already " + (first.allowed() ? "allowed" : "denied") + " this.");
        }
        if (approval.status() != ApprovalStatus.PENDING) {
            throw Problem.conflict(
                    "expired",
                    approval.outcome() != null
                            ? approval.outcome().text()
                            : "The agent is no longer waiting for this. Send it a message to carry on.");
        }
        // Consent holds only for the arguments that the person saw.
        if (approval.revision() != revision) {
            throw Problem.conflict(
                    "revised",
                    "This request is now at revision " + approval.revision() + ". Look at it again before you decide.");
        }
    }

    private static Answer answerTo(Question question, List<Answer> given) {
        Answer answer = given.stream()
                .filter(candidate -> candidate.questionId().equals(question.id())
                        && !candidate.values().isEmpty())
                .findFirst()
                .orElseThrow(() -> Problem.invalid("answers has no answer to \"" + question.text() + "\"."));
        if (answer.values().size() > 1 && !question.multiple()) {
            throw Problem.invalid("\"" + question.text() + "\" takes one answer.");
        }
        return answer;
    }
}
