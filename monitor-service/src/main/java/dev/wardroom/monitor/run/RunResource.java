package dev.wardroom.monitor.run;

import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Require;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/monitor/runs")
@RunOnVirtualThread
public class RunResource {
    private final Identity identity;
    private final MonitorDatabase database;

    RunResource(Identity identity, MonitorDatabase database) {
        this.identity = identity;
        this.database = database;
    }

    /** {@code status} takes several, with commas between them. */
    @GET
    public Page<Run> listRuns(
            @RestQuery @Nullable String projectId,
            @RestQuery @Nullable String monitorId,
            @RestQuery @Nullable String status,
            @BeanParam Paging paging) {
        UUID project = Require.parameter(projectId, "projectId", UUID.class);
        UUID monitor = Require.parameter(monitorId, "monitorId", UUID.class);
        List<RunStatus> statuses = Require.parameters(status, "status", RunStatus.class);
        return database.read(db -> RunViews.list(db, identity.caller(), project, monitor, statuses, paging));
    }

    @GET
    @Path("{id}")
    public Run getRun(UUID id) {
        return database.snapshot(db -> RunViews.get(db, identity.caller(), id));
    }
}
