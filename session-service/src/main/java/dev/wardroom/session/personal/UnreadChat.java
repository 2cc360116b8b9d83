package dev.wardroom.session.personal;

import java.util.UUID;

/**
 * A chat whose latest turn ended unseen.
 *
 * @param seq how far one must read to have seen it
 * @param failed whether that turn failed, or was cut short by anything but a person
 */
public record UnreadChat(UUID chatId, long seq, boolean failed) {}
