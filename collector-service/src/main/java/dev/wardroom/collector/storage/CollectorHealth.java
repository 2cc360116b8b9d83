package dev.wardroom.collector.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Vitals;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/collector/health")
@RunOnVirtualThread
public class CollectorHealth {
    private final Vitals vitals;

    CollectorHealth(Broker broker, CollectorDatabase database) {
        vitals = new Vitals(Service.COLLECTOR, broker, database, null);
    }

    @GET
    @Operation(hidden = true)
    public ServiceHealth health() {
        return vitals.read();
    }
}
