package dev.wardroom.session.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.Decision;
import dev.wardroom.contracts.approval.Question;
import dev.wardroom.contracts.chat.FileChange;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemDetail;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.TodoStatus;
import dev.wardroom.contracts.chat.ToolCall;
import dev.wardroom.contracts.chat.TurnChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a person can read in an item, for search and export. */
public final class ItemParts {
    public enum Form {
        /** Written as Markdown. */
        PROSE,
        LINE,
        CODE,
        DIFF
    }

    public record Part(Form form, String text) {}

    private final List<Part> parts = new ArrayList<>();

    private ItemParts() {}

    public static List<Part> of(Item item) {
        ItemParts found = new ItemParts();
        ItemDetail detail = item.detail();
        ToolCall tool = detail == null ? null : detail.tool();
        // A command's title is the command.
        if (tool == null || !Objects.equals(item.title(), tool.input())) {
            found.add(Form.LINE, item.title());
        }
        if (detail != null) {
            found.addDetail(detail);
        }
        found.add(
                item.kind() == ItemKind.TOOL || item.kind() == ItemKind.UNKNOWN ? Form.CODE : Form.PROSE, item.text());
        return found.parts;
    }

    private void addDetail(ItemDetail detail) {
        if (detail.tool() != null) {
            add(Form.CODE, detail.tool().input());
            addChanges(detail.tool().changes());
        }
        if (detail.todos() != null) {
            detail.todos()
                    .forEach(todo ->
                            add(Form.LINE, (todo.status() == TodoStatus.COMPLETED ? "☑ " : "☐ ") + todo.text()));
        }
        if (detail.message() != null) {
            detail.message().attachments().forEach(attachment -> add(Form.LINE, "📎 " + attachment.name()));
        }
        if (detail.approval() != null) {
            ApprovalArguments asked = detail.approval().arguments();
            add(Form.LINE, asked.reason());
            add(Form.CODE, asked.command());
            add(Form.PROSE, asked.plan());
            add(Form.CODE, asked.raw());
            addChanges(requireNonNullElse(asked.changes(), List.of()));
            requireNonNullElse(asked.questions(), List.<Question>of())
                    .forEach(question -> add(Form.LINE, question.text()));
            Decision decision = detail.approval().decision();
            if (decision != null) {
                decision.answers().forEach(answer -> add(Form.LINE, String.join(", ", answer.values())));
                add(Form.LINE, decision.reason());
            }
        }
        if (detail.changes() != null) {
            TurnChanges changes = detail.changes();
            String more = changes.files() > changes.paths().size() ? ", …" : "";
            add(Form.LINE, (changes.undone() ? "Undone: " : "") + String.join(", ", changes.paths()) + more);
        }
    }

    private void addChanges(List<FileChange> changes) {
        for (FileChange change : changes) {
            add(Form.LINE, change.path());
            add(Form.DIFF, change.diff());
        }
    }

    private void add(Form form, @Nullable String text) {
        if (text != null && !text.isBlank()) {
            parts.add(new Part(form, text));
        }
    }
}
