package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.Request;
import dev.wardroom.runner.harness.Workplace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** What Claude Code asks, and how each decision is put to it. */
final class ClaudeRequests {
    private final ClaudeControl control;
    private final Workplace workplace;

    private final ClaudeTools tools;

    ClaudeRequests(ClaudeControl control, Workplace workplace, ClaudeTools tools) {
        this.tools = tools;
        this.control = control;
        this.workplace = workplace;
    }

    Request read(String id, JsonNode request) {
        if (!text(request, "subtype").equals("can_use_tool")) {
            return Request.other(id, text(request, "subtype"), request, decision -> {
                if (decision.allowed()) {
                    control.answer(id, object());
                } else {
                    control.refuse(id, Request.denial(decision));
                }
            });
        }
        String tool = text(request, "tool_name");
        JsonNode input = request.path("input");
        String reason = optionalText(request, "decision_reason");
        Consumer<Decision> reply = reply(id, _ -> object("updatedInput", input));
        return switch (tool) {
            case "Bash" ->
                Request.command(
                        id,
                        tool,
                        text(input, "command"),
                        workplace.folder(),
                        reason == null ? optionalText(input, "description") : reason,
                        Frames.pick(input, "dangerouslyDisableSandbox"),
                        reply);
            case "Write", "Edit" ->
                Request.edit(id, tool, List.of(ClaudeEdits.proposed(workplace, input)), reason, reply);
            case "AskUserQuestion" -> questions(id, input);
            case "ExitPlanMode" -> {
                ObjectNode leave = object("type", "setMode", "mode", "default", "destination", "session");
                // Without a plan file the request is empty, though the call may hold the plan.
                JsonNode proposal = input.has("plan") ? input : tools.inputOf(text(request, "tool_use_id"));
                yield Request.plan(
                        id,
                        optionalText(proposal, "plan"),
                        reply(id, _ -> object("updatedInput", input, "updatedPermissions", List.of(leave))));
            }
            default -> Request.tool(id, tool, input, reason, reply);
        };
    }

    /** The CLI knows a question by its text, which redaction may change, so ours go by position. */
    private Request questions(String id, JsonNode input) {
        List<Question> questions = new ArrayList<>();
        input.path("questions").forEach(entry -> questions.add(Frames.question("q" + (questions.size() + 1), entry)));
        return Request.questions(id, questions, reply(id, decision -> {
            ObjectNode answers = object();
            for (Question question : questions) {
                decision.answers().stream()
                        .filter(answer -> answer.questionId().equals(question.id()))
                        .forEach(answer -> answers.put(question.text(), String.join(", ", answer.values())));
            }
            ObjectNode answered = input.deepCopy();
            return object("updatedInput", answered.set("answers", answers));
        }));
    }

    private Consumer<Decision> reply(String id, Function<Decision, ObjectNode> allowance) {
        return decision -> control.answer(
                id,
                decision.allowed()
                        ? allowance.apply(decision).put("behavior", "allow")
                        : object("behavior", "deny", "message", Request.denial(decision)));
    }
}
