package dev.wardroom.monitor.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.monitor.automation.Automation;
import dev.wardroom.monitor.monitor.MonitorStore;
import dev.wardroom.monitor.monitor.StoredMonitor;
import dev.wardroom.monitor.run.RunQueue;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.secret.Vault;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;

/** The one route that the gateway passes on without a credential: its signature is one. The gateway bounds the body. */
@Path("/internal/monitor/hooks")
@RunOnVirtualThread
public class HookResource {
    public record Delivered(UUID runId) {}

    private final MonitorDatabase database;
    private final Vault vault;
    private final RunQueue queue;

    HookResource(MonitorDatabase database, Vault vault, RunQueue queue) {
        this.database = database;
        this.vault = vault;
        this.queue = queue;
    }

    /** Starts a run, which is given the body as one more source. */
    @POST
    @Path("{monitorId}")
    @Consumes("*/*")
    @ResponseStatus(202)
    public Delivered deliverHook(
            UUID monitorId,
            @HeaderParam("webhook-id") @DefaultValue("") String id,
            @HeaderParam("webhook-timestamp") @DefaultValue("") String timestamp,
            @HeaderParam("webhook-signature") @DefaultValue("") String signature,
            InputStream stream)
            throws IOException {
        byte[] body = stream.readAllBytes();
        if (id.isBlank() || !Signatures.recent(timestamp, Instant.now())) {
            throw Problem.unauthenticated(
                    "Send webhook-id, webhook-signature, and a webhook-timestamp in seconds that is within 5 minutes of now.");
        }
        boolean signed = database.read(db -> db.select(
                                "select sealed_hook_secret from monitor where id = ? and sealed_hook_secret is not null",
                                monitorId)
                        .mapTo(byte[].class)
                        .findOne())
                .filter(secret -> Signatures.match(vault.open(secret, monitorId), id, timestamp, body, signature))
                .isPresent();
        if (!signed) {
            throw Problem.unauthenticated("webhook-signature does not match the secret of a monitor with this id.");
        }
        return new Delivered(database.transact(db -> {
            StoredMonitor monitor = MonitorStore.lock(db, monitorId).orElseThrow(() -> Problem.notFound("monitor"));
            if (monitor.paused() || Automation.current(db).paused()) {
                throw Problem.conflict(
                        "paused", "This monitor, or all automation, is paused. Send it again once it is resumed.");
            }
            return queue.addDelivery(
                    db, monitor, Require.name(id, "webhook-id"), new String(body, UTF_8).replace('\0', '\uFFFD'));
        }));
    }
}
