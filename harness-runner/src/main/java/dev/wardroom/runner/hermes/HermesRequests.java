package dev.wardroom.runner.hermes;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.contracts.approval.QuestionOption;
import dev.wardroom.runner.harness.Request;
import java.util.List;
import java.util.function.Consumer;

/** What Hermes asks of its client. */
final class HermesRequests {
    private HermesRequests() {}

    /** Never "session" or "always": remembering is for Wardroom's rules, which can be revoked. */
    static Request approval(String key, JsonNode params, String folder, Consumer<ObjectNode> answer) {
        String command = text(params, "command");
        Request request = Request.command(
                key,
                requireNonNullElse(optionalText(params, "tool_name"), "terminal"),
                command,
                folder,
                optionalText(params, "description"),
                object(),
                decision -> answer.accept(object("choice", decision.allowed() ? "once" : "deny")));
        // Hermes masks secrets in the command and does not say where it runs, so no rule may rest on it.
        return request.withoutAct();
    }

    static Request clarify(String key, JsonNode params, Consumer<ObjectNode> answer) {
        List<Question> questions = list(
                params.path("questions"),
                entry -> new Question(
                        text(entry, "qid"),
                        text(entry, "question"),
                        list(entry.path("choices"), choice -> new QuestionOption(choice.asText(), null)),
                        entry.path("multi_select").asBoolean()));
        return Request.questions(key, questions, decision -> {
            ObjectNode answers = object();
            decision.answers().forEach(given -> answers.put(given.questionId(), String.join(", ", given.values())));
            answer.accept(object("answers", decision.allowed() ? answers : null));
        });
    }
}
