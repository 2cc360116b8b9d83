package dev.wardroom.runner.link;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.resources.RunnerReading;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.runner.process.LocalTransport;
import dev.wardroom.runner.process.ProcessTable;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.enterprise.inject.Any;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/internal/runner/reading")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class ReadingResource {
    private final RunnerLink link;
    private final LocalTransport machine;

    ReadingResource(@Any RunnerLink link, LocalTransport machine) {
        this.link = link;
        this.machine = machine;
    }

    @GET
    @Operation(hidden = true)
    public RunnerReading read() {
        return new RunnerReading(
                ProcessTable.sample(List.of(ProcessHandle.current())).getFirst(),
                machine.memory().orElse(null),
                link.runtimes().read());
    }
}
