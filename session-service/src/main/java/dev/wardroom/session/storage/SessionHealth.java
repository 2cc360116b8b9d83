package dev.wardroom.session.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Vitals;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/session/health")
@RunOnVirtualThread
public class SessionHealth {
    private final Vitals vitals;

    SessionHealth(Broker broker, SessionDatabase database, SessionOutbox outbox) {
        vitals = new Vitals(Service.SESSION, broker, database, outbox);
    }

    @GET
    @Operation(hidden = true)
    public ServiceHealth health() {
        return vitals.read();
    }
}
