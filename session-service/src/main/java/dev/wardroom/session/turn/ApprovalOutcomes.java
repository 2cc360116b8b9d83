package dev.wardroom.session.turn;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.Topic;
import dev.wardroom.contracts.approval.ApprovalChanged;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.session.chat.ChatWriter;
import dev.wardroom.session.chat.OpenChat;
import dev.wardroom.session.storage.SessionDatabase;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/** Brings what approval-service recorded into the chats that asked. */
@Singleton
class ApprovalOutcomes {
    void start(@Observes StartupEvent event, Broker broker, SessionDatabase database, ChatWriter chats) {
        broker.consume(Service.SESSION, Topic.APPROVAL_EVENTS, changes -> {
            List<UUID> chatIds = changes.stream().map(ApprovalChanged::chatId).toList();
            database.write(db -> chats.change(db, chatIds, found -> {
                for (ApprovalChanged change : changes) {
                    OpenChat chat = found.get(change.chatId());
                    if (chat != null) {
                        Requests.apply(chat, change);
                    }
                }
            }));
        });
    }
}
