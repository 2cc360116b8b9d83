package dev.wardroom.session.spend;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.spend.Cap;
import dev.wardroom.contracts.spend.Spent;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Row;
import dev.wardroom.session.storage.SessionDatabase;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;

/** collector-service keeps the history and the budgets. This is its way to the counts, and to the caps in force. */
@Path("/internal/session/spend")
@CalledBy(Service.COLLECTOR)
@RunOnVirtualThread
public class SpendResource {
    private final SessionDatabase database;

    SpendResource(SessionDatabase database) {
        this.database = database;
    }

    @GET
    @Operation(hidden = true)
    public List<Spent> since(@RestQuery String since) {
        Instant from = Instant.parse(since);
        return database.read(db -> db.select(
                        "select *, cost_usd::float8 as cost from spend where quarter >= ? order by quarter, project_id, agent_id, monitor_id",
                        from)
                .map((row, _) -> new Spent(
                        Row.instant(row, "quarter"),
                        Row.uuid(row, "project_id"),
                        row.getString("project_name"),
                        Row.uuid(row, "agent_id"),
                        row.getString("agent_name"),
                        Row.uuid(row, "monitor_id"),
                        row.getString("monitor_name"),
                        row.getObject("tokens", Long.class),
                        row.getObject("cost", Double.class)))
                .list());
    }

    @POST
    @Path("caps")
    @Operation(hidden = true)
    public void enforce(List<Cap> caps) {
        database.write(db -> {
            db.execute("delete from cap");
            caps.forEach(cap -> db.execute("insert into cap values (?::json)", Json.write(cap)));
        });
    }
}
