package dev.wardroom.approval.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Outbox;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

@Singleton
public class ApprovalOutbox extends Outbox {
    ApprovalOutbox(ApprovalDatabase database, Broker broker) {
        super(Service.APPROVAL, database, broker);
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }
}
