package dev.wardroom.contracts.chat;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a transcript. An update replaces every field but {@code text}, which stands when it is absent, and
 * {@code createdAt}, which session-service sets once.
 *
 * @param id unique in its chat, across runtimes
 * @param title one line that stands for the item when it is collapsed
 * @param parentId the subagent item that this one belongs to
 */
public record Item(
        String id,
        ItemKind kind,
        ItemStatus status,
        @Nullable String text,
        @Nullable Instant createdAt,
        @Nullable String title,
        @Nullable String parentId,
        @Nullable ItemDetail detail) {

    public static Item of(String id, ItemKind kind, ItemStatus status) {
        return new Item(id, kind, status, null, null, null, null, null);
    }

    /** A new notice, whose text says what happened and what to do about it. */
    public static Item notice(Notice notice, String text) {
        return of(UUID.randomUUID().toString(), ItemKind.NOTICE, ItemStatus.COMPLETED)
                .withText(text)
                .withDetail(ItemDetail.of(notice));
    }

    public Item withStatus(ItemStatus status) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }

    public Item withText(@Nullable String text) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }

    public Item withCreatedAt(@Nullable Instant createdAt) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }

    public Item withTitle(@Nullable String title) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }

    public Item withParentId(@Nullable String parentId) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }

    public Item withDetail(@Nullable ItemDetail detail) {
        return new Item(id, kind, status, text, createdAt, title, parentId, detail);
    }
}
