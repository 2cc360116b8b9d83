package dev.wardroom.runner.runtime;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.contracts.approval.QuestionOption;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.FileChangeKind;
import dev.wardroom.contracts.chat.Goal;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.Todo;
import dev.wardroom.contracts.chat.TodoStatus;
import dev.wardroom.contracts.chat.ToolCall;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.text.BoundedText;
import dev.wardroom.runner.text.Redactor;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes what an adapter understood fit to leave the runner: redacted first, so that no cut can halve a secret. */
final class Presenter {
    private static final int MAX_TITLE = 200;
    private static final int MAX_ENTRIES = 200;
    private static final int MAX_TODO = 1000;
    /** In characters, for all the diffs of one item. */
    private static final int MAX_DIFFS = 256 * 1024;

    private final Redactor redactor;
    /** CLIs reuse ids, and so do the adapters' counters. */
    private final String idPrefix = UUID.randomUUID().toString().substring(24) + "-";

    Presenter(Redactor redactor) {
        this.redactor = redactor;
    }

    void hide(Set<String> secrets) {
        redactor.learn(secrets);
    }

    Redactor.Pieces pieces() {
        return redactor.pieces();
    }

    /** The item without its text. */
    Item frame(Item item) {
        return new Item(
                idPrefix + item.id(),
                item.kind(),
                item.status(),
                null,
                null,
                item.title() == null ? null : title(item.title()),
                item.parentId() == null ? null : idPrefix + item.parentId(),
                item.detail() == null ? null : detail(item.detail()));
    }

    HarnessFailure failure(HarnessFailure failure) {
        return new HarnessFailure(failure.code(), bounded(failure.text()));
    }

    /** Never cut, because consent is to what was shown. */
    ApprovalArguments arguments(ApprovalArguments arguments) {
        return new ApprovalArguments(
                redactor.redactIfPresent(arguments.tool()),
                redactor.redactIfPresent(arguments.command()),
                redactor.redactIfPresent(arguments.folder()),
                redactor.redactIfPresent(arguments.reason()),
                arguments.changes() == null
                        ? null
                        : arguments.changes().stream().map(this::change).toList(),
                arguments.questions() == null
                        ? null
                        : arguments.questions().stream().map(this::question).toList(),
                redactor.redactIfPresent(arguments.plan()),
                redactor.redactIfPresent(arguments.raw()));
    }

    /** An agent can write its own goal. */
    Goal goal(Goal goal) {
        return new Goal(
                bounded(goal.objective()), goal.tokenBudget(), goal.tokensUsed(), goal.status(), goal.selfDriven());
    }

    String title(String title) {
        return BoundedText.firstLine(redactor.redact(title), MAX_TITLE);
    }

    private String bounded(String text) {
        return BoundedText.cut(redactor.redact(text), BoundedText.OUTPUT_BYTES);
    }

    private ItemDetail detail(ItemDetail detail) {
        ToolCall call = detail.tool();
        if (call != null) {
            String input = call.input() == null ? null : bounded(call.input());
            return ItemDetail.of(new ToolCall(
                    title(call.name()), call.category(), input, changes(call.changes()), call.exitCode(), false));
        }
        return detail.todos() == null ? detail : ItemDetail.of(todos(detail.todos()));
    }

    private List<Todo> todos(List<Todo> todos) {
        Stream<Todo> shown = todos.stream()
                .limit(MAX_ENTRIES)
                .map(todo -> new Todo(BoundedText.cut(redactor.redact(todo.text()), MAX_TODO), todo.status()));
        return Stream.concat(shown, leftOut(todos).map(note -> new Todo(note, TodoStatus.PENDING)))
                .toList();
    }

    private List<FileChange> changes(List<FileChange> changes) {
        int share = MAX_DIFFS / Math.clamp(changes.size(), 1, MAX_ENTRIES);
        Stream<FileChange> shown = changes.stream()
                .limit(MAX_ENTRIES)
                .map(this::change)
                .map(change -> new FileChange(
                        BoundedText.firstLine(change.path(), 4096), change.kind(), firstLines(change.diff(), share)));
        return Stream.concat(shown, leftOut(changes).map(note -> new FileChange(note, FileChangeKind.UPDATE, "")))
                .toList();
    }

    private static Stream<String> leftOut(List<?> entries) {
        return entries.size() > MAX_ENTRIES
                ? Stream.of("[… " + (entries.size() - MAX_ENTRIES) + " more left out …]")
                : Stream.empty();
    }

    /** In a unified diff, a line that starts with a backslash is a remark. */
    private static String firstLines(String diff, int maxLength) {
        if (diff.length() <= maxLength) {
            return diff;
        }
        int end = diff.lastIndexOf('\n', maxLength) + 1;
        return diff.substring(0, end)
                + String.format(
                        Locale.ROOT,
                        "\\ %,d more lines left out\n",
                        diff.substring(end).lines().count());
    }

    private FileChange change(FileChange change) {
        return new FileChange(redactor.redact(change.path()), change.kind(), redactor.redact(change.diff()));
    }

    private Question question(Question question) {
        List<QuestionOption> options = question.options().stream()
                .map(option -> new QuestionOption(
                        redactor.redact(option.label()), redactor.redactIfPresent(option.description())))
                .toList();
        return new Question(question.id(), redactor.redact(question.text()), options, question.multiple());
    }
}
