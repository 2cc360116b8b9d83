package dev.wardroom.collector.allowance;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.collector.CollectorSettings;
import dev.wardroom.collector.storage.CollectorDatabase;
import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.allowance.Account;
import dev.wardroom.contracts.allowance.Reading;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.ServiceClient;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.storage.Row;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Nothing here runs on a timer: asking starts a CLI, so it is done only for someone who is looking. */
@Path("/internal/collector/allowances")
@RunOnVirtualThread
public class AllowanceResource {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final TypeReference<List<Account>> ACCOUNTS = new TypeReference<>() {};

    /** @param force whether to ask although it is not due */
    public record AllowanceRefresh(UUID agentId, UUID hostId, boolean force) {
        public AllowanceRefresh {
            Require.present(agentId, "agentId");
            Require.present(hostId, "hostId");
        }
    }

    private final Identity identity;
    private final CollectorDatabase database;
    private final ServiceClient client;
    private final URI session;

    AllowanceResource(Identity identity, CollectorDatabase database, ServiceClient client, CollectorSettings settings) {
        this.identity = identity;
        this.database = database;
        this.client = client;
        this.session = settings.sessionUrl();
    }

    /** What is known already. It asks no CLI and no provider. */
    @GET
    public Page<Allowance> listAllowances() {
        List<Account> accounts = accounts();
        return Page.whole(database.read(db -> accounts.stream()
                .flatMap(account -> Rings.of(account, lastProbe(db, account), Instant.now()).stream())
                .toList()));
    }

    @POST
    @Path("refresh")
    public Page<Allowance> refreshAllowance(AllowanceRefresh request) {
        Account account = accounts().stream()
                .filter(known -> known.agentId().equals(request.agentId())
                        && known.hostId().equals(request.hostId()))
                .findAny()
                .orElseThrow(() -> Problem.notFound("agent on that host"));
        Probe probe = database.read(db -> lastProbe(db, account));
        boolean due = Rings.of(account, probe, Instant.now()).stream().anyMatch(Allowance::due);
        if ((due || request.force()) && account.online() && claim(account)) {
            probe = ask(account, probe);
            save(account, probe);
        }
        return Page.whole(Rings.of(account, probe, Instant.now()));
    }

    private List<Account> accounts() {
        return Json.read(client.get(session, claims(), "/accounts"), ACCOUNTS);
    }

    private Probe ask(Account account, Probe last) {
        String path = "/accounts/" + account.agentId() + "/" + account.hostId() + "/readings";
        try {
            return last.answered(
                    client.post(session, claims(), path, Map.of(), Reading.All.class, PATIENCE)
                            .readings(),
                    Instant.now());
        } catch (Problem e) {
            return last.failed(String.valueOf(e.getMessage()), Instant.now());
        }
    }

    private Claims claims() {
        return Claims.onBehalfOf(Service.COLLECTOR, identity.caller(), Service.SESSION);
    }

    private static Probe lastProbe(Handle db, Account account) {
        return db.createQuery(
                        "select probe from allowance where agent_id = :agentId and host_id = :hostId and revision = :revision")
                .bindMethods(account)
                .map((row, _) -> Row.json(row, "probe", Probe.class))
                .findOne()
                .orElse(Probe.NEVER);
    }

    /** However many windows and replicas want a reading, one CLI is started. */
    private boolean claim(Account account) {
        return database.transact(db -> db.createUpdate("""
                insert into allowance values (:agentId, :hostId, null, null, now() + :patience)
                on conflict (agent_id, host_id) do update set asking_until = excluded.asking_until
                where allowance.asking_until <= now()
                """)
                        .bindMethods(account)
                        .bind("patience", PATIENCE)
                        .execute())
                == 1;
    }

    private void save(Account account, Probe probe) {
        database.write(db -> {
            db.createUpdate("""
                    update allowance set revision = :revision, probe = :probe::json, asking_until = now()
                    where agent_id = :agentId and host_id = :hostId
                    """)
                    .bindMethods(account)
                    .bind("probe", Json.write(probe))
                    .execute();
            // Nothing tells this service that an agent or a host has been deleted.
            db.execute("delete from allowance where asking_until < now() - interval '40 days'");
        });
    }
}
