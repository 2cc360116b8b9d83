package dev.wardroom.session.personal;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.contracts.chat.Attachment;
import dev.wardroom.contracts.chat.PersonalChange;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.attachment.AttachmentStore;
import dev.wardroom.session.personal.DraftResource.DraftSave;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

@Singleton
public class Drafts {
    private static final TypeReference<List<Attachment>> ATTACHMENTS = new TypeReference<>() {};

    private final Devices devices;

    Drafts(Devices devices) {
        this.devices = devices;
    }

    MessageDraft get(Handle db, Caller author, UUID chatId) {
        return db.select("select * from draft where chat_id = ? and author_id = ?", chatId, author.id())
                .map((row, _) -> new MessageDraft(
                        row.getLong("revision"), row.getString("text"), Row.json(row, "attachments", ATTACHMENTS)))
                .findOne()
                .orElse(MessageDraft.NONE);
    }

    /** Whether the save has taken effect, now or when it was first sent. */
    boolean save(Handle db, Caller author, UUID chatId, DraftSave save) {
        List<Attachment> attachments = save.attachmentIds().stream()
                .map(id -> AttachmentStore.get(db, chatId, id))
                .toList();
        open(db, author, chatId);
        int changed = db.createUpdate("""
                        update draft set revision = revision + 1, text = :text, attachments = :attachments::json,
                            last_save = :id, saves = saves || jsonb_build_object(:device::text, :id::text)
                        where chat_id = :chat and author_id = :author and revision = :revision
                        """)
                .bindMethods(save)
                .bind("device", save.deviceId())
                .bind("attachments", Json.write(attachments))
                .bind("chat", chatId)
                .bind("author", author.id())
                .execute();
        if (changed == 1) {
            devices.tell(db, author, PersonalChange.Kept.DRAFT, chatId);
            return true;
        }
        return db.select(
                        "select saves @> jsonb_build_object(?::text, ?::text) from draft where chat_id = ? and author_id = ?",
                        save.deviceId(),
                        save.id(),
                        chatId,
                        author.id())
                .mapTo(Boolean.class)
                .one();
    }

    /** Empties the draft with the commit that accepts its message, unless something was written in it since. */
    public void spend(Handle db, Caller author, UUID chatId, SentDraft sent) {
        open(db, author, chatId);
        int changed = db.execute("""
                update draft set revision = revision + 1, text = '', attachments = '[]', last_save = null
                where chat_id = ? and author_id = ? and (revision = ? or last_save = cast(? as uuid))
                """, chatId, author.id(), sent.revision(), sent.saveId());
        if (changed == 1) {
            devices.tell(db, author, PersonalChange.Kept.DRAFT, chatId);
        }
    }

    private static void open(Handle db, Caller author, UUID chatId) {
        db.execute("insert into draft (chat_id, author_id) values (?, ?) on conflict do nothing", chatId, author.id());
    }
}
