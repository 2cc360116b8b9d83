package dev.wardroom.session.personal;

import dev.wardroom.contracts.chat.Attachment;
import java.util.List;

/** What one person has written in a chat and not sent. An emptied draft keeps its revision, which refuses late saves. */
public record MessageDraft(long revision, String text, List<Attachment> attachments) {
    static final MessageDraft NONE = new MessageDraft(0, "", List.of());
}
