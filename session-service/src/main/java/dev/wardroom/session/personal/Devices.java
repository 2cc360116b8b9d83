package dev.wardroom.session.personal;

import dev.wardroom.contracts.Topic;
import dev.wardroom.contracts.chat.ChatCommit;
import dev.wardroom.contracts.chat.PersonalChange;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.messaging.Broker;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;

/** Wakes a person's devices after the commit. One that misses it catches up when it next connects or is looked at. */
@Singleton
class Devices {
    private final Broker broker;

    Devices(Broker broker) {
        this.broker = broker;
    }

    void tell(Handle db, Caller person, PersonalChange.Kept kept, UUID chatId) {
        ChatCommit commit = new ChatCommit(List.of(), List.of(new PersonalChange(person.id(), kept, chatId)));
        db.afterCommit(() -> {
            CompletableFuture<Void> _ = broker.send(Topic.CHAT_EVENTS, "", commit);
        });
    }
}
