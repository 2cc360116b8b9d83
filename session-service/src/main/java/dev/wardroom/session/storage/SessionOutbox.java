package dev.wardroom.session.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Outbox;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

@Singleton
public class SessionOutbox extends Outbox {
    SessionOutbox(SessionDatabase database, Broker broker) {
        super(Service.SESSION, database, broker);
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }
}
