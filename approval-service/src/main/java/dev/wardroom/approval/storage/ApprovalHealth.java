package dev.wardroom.approval.storage;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.ServiceHealth;
import dev.wardroom.platform.messaging.Broker;
import dev.wardroom.platform.storage.Vitals;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/approval/health")
@RunOnVirtualThread
public class ApprovalHealth {
    private final Vitals vitals;

    ApprovalHealth(Broker broker, ApprovalDatabase database, ApprovalOutbox outbox) {
        vitals = new Vitals(Service.APPROVAL, broker, database, outbox);
    }

    @GET
    @Operation(hidden = true)
    public ServiceHealth health() {
        return vitals.read();
    }
}
