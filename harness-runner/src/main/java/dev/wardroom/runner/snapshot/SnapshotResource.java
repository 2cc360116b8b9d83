package dev.wardroom.runner.snapshot;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.runner.Carry;
import dev.wardroom.contracts.runner.KeptSnapshots;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.runner.host.Targets;
import dev.wardroom.runner.link.RunnerLink;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Each route answers with what it was asked, once that is done. */
@Path("/internal/runner/snapshots")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class SnapshotResource {
    private final Targets targets;
    private final RunnerLink link;

    SnapshotResource(Targets targets, @Readiness RunnerLink link) {
        this.targets = targets;
        this.link = link;
    }

    @POST
    @Path("carry")
    @Operation(hidden = true)
    public Carry carryChange(@RestQuery @Nullable String ssh, Carry carry) {
        try (Occupancy.Stay _ = link.runtimes().occupancy().enterAlone(Targets.parse(ssh), carry.folder())) {
            new Snapshots(targets.of(ssh), carry.folder()).carry(carry.from(), carry.to());
            return carry;
        }
    }

    @POST
    @Path("forget")
    @Operation(hidden = true)
    public KeptSnapshots forgetSnapshots(@RestQuery @Nullable String ssh, KeptSnapshots kept) {
        new Snapshots(targets.of(ssh), kept.repository()).forget(kept.chatId());
        return kept;
    }
}
