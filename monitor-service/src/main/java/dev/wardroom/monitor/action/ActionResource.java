package dev.wardroom.monitor.action;

import dev.wardroom.contracts.approval.ActionStatus;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.storage.Listing;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/monitor/actions")
@RunOnVirtualThread
public class ActionResource {
    public record Resolution(Boolean arrived) {
        public Resolution {
            Require.present(arrived, "arrived");
        }
    }

    private final Identity identity;
    private final MonitorDatabase database;
    private final Ledger ledger;

    ActionResource(Identity identity, MonitorDatabase database, Ledger ledger) {
        this.identity = identity;
        this.database = database;
        this.ledger = ledger;
    }

    @GET
    public Page<Action> listActions(
            @RestQuery @Nullable String monitorId, @RestQuery @Nullable String status, @BeanParam Paging paging) {
        UUID monitor = Require.parameter(monitorId, "monitorId", UUID.class);
        List<ActionStatus> statuses = Require.parameters(status, "status", ActionStatus.class);
        return database.read(db -> new Listing(db, identity.caller(), "action")
                .where("monitor_id", monitor)
                .whereAny("status", statuses)
                .page(paging, Ledger::action));
    }

    /** A person has looked in the app, and says what became of an action whose outcome was unknown. */
    @POST
    @Path("{id}/resolution")
    public Action resolveAction(UUID id, Resolution resolution) {
        Caller caller = identity.caller();
        return database.transact(db -> {
            Action action = Ledger.lock(db, id);
            if (!caller.sees(action.projectId())) {
                throw Problem.notFound("action");
            }
            if (action.status() != ActionStatus.UNKNOWN) {
                throw Problem.conflict("outcome_known", "Its outcome is no longer unknown. Look at it again.");
            }
            return resolution.arrived()
                    ? ledger.move(db, action, ActionStatus.DONE, caller.name() + " saw that it arrived.")
                    : ledger.move(db, action, ActionStatus.FAILED, caller.name() + " saw that it did not arrive.");
        });
    }
}
