package dev.wardroom.contracts.chat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.wardroom.contracts.approval.ApprovalStatus;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A committed change to a chat. {@code seq} rises by exactly 1. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = ChatEvent.ItemChanged.class, name = "item"),
    @JsonSubTypes.Type(value = ChatEvent.TextAppended.class, name = "text"),
    @JsonSubTypes.Type(value = ChatEvent.ApprovalMoved.class, name = "approval"),
    @JsonSubTypes.Type(value = ChatEvent.TurnMoved.class, name = "turn")
})
public sealed interface ChatEvent {
    long seq();

    record ItemChanged(long seq, Item item) implements ChatEvent {}

    record TextAppended(long seq, String itemId, String text) implements ChatEvent {}

    record ApprovalMoved(long seq, UUID approvalId, int revision, ApprovalStatus status) implements ChatEvent {}

    /** @param details of a turn that has ended */
    record TurnMoved(long seq, TurnStatus status, @Nullable TurnDetails details) implements ChatEvent {}
}
