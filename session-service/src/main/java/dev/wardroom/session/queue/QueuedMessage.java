package dev.wardroom.session.queue;

import dev.wardroom.contracts.chat.Attachment;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

public record QueuedMessage(UUID id, String text, List<Attachment> attachments, String author, Instant createdAt) {}
