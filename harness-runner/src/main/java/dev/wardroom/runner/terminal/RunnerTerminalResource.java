package dev.wardroom.runner.terminal;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.terminal.Terminal;
import dev.wardroom.contracts.terminal.TerminalOrder;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.runner.host.Targets;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** session-service decides who may see which. */
@Path("/internal/runner/terminals")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class RunnerTerminalResource {
    private final Terminals terminals;
    private final Targets targets;

    RunnerTerminalResource(Terminals terminals, Targets targets) {
        this.terminals = terminals;
        this.targets = targets;
    }

    @GET
    @Operation(hidden = true)
    public List<Terminal> all() {
        return terminals.list();
    }

    @POST
    @Operation(hidden = true)
    public Terminal open(TerminalOrder order, @RestQuery @Nullable String ssh) {
        return terminals.open(targets.of(ssh), order);
    }

    @POST
    @Path("{id}/end")
    @Operation(hidden = true)
    public void end(UUID id) {
        terminals.end(id);
    }
}
