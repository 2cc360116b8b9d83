package dev.wardroom.monitor.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Vitals;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/monitor/health")
@RunOnVirtualThread
public class MonitorHealth {
    private final Vitals vitals;

    MonitorHealth(Broker broker, MonitorDatabase database) {
        vitals = new Vitals(Service.MONITOR, broker, database, null);
    }

    @GET
    @Operation(hidden = true)
    public ServiceHealth health() {
        return vitals.read();
    }
}
