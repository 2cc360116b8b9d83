package dev.wardroom.contracts.chat;

import java.util.List;
import java.util.UUID;

/**
 * What one commit did to one chat.
 *
 * @param summaryChanged whether anything but the transcript changed: status, title, queue, usage, existence
 */
public record ChatUpdate(UUID chatId, UUID projectId, List<ChatEvent> events, boolean summaryChanged) {}
