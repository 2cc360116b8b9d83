package dev.wardroom.session.personal;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The draft that a message was made from.
 *
 * @param saveId a save from that revision whose answer had not come
 */
public record SentDraft(long revision, @Nullable UUID saveId) {}
