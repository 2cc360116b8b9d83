package dev.wardroom.contracts.chat;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an item has beside its text. The one field that fits the item's kind is set. */
public record ItemDetail(
        @Nullable ToolCall tool,
        @Nullable List<Todo> todos,
        @Nullable Notice notice,
        @Nullable UserMessage message,
        @Nullable ApprovalCard approval,
        @Nullable TurnChanges changes) {

    public static ItemDetail of(ToolCall tool) {
        return new ItemDetail(tool, null, null, null, null, null);
    }

    public static ItemDetail of(List<Todo> todos) {
        return new ItemDetail(null, todos, null, null, null, null);
    }

    public static ItemDetail of(Notice notice) {
        return new ItemDetail(null, null, notice, null, null, null);
    }

    public static ItemDetail of(UserMessage message) {
        return new ItemDetail(null, null, null, message, null, null);
    }

    public static ItemDetail of(ApprovalCard approval) {
        return new ItemDetail(null, null, null, null, approval, null);
    }

    public static ItemDetail of(TurnChanges changes) {
        return new ItemDetail(null, null, null, null, null, changes);
    }
}
