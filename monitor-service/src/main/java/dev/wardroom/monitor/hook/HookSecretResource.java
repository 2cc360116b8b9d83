package dev.wardroom.monitor.hook;

import dev.wardroom.contracts.monitor.MonitorChange.Subject;
import dev.wardroom.monitor.monitor.MonitorStore;
import dev.wardroom.monitor.storage.Changes;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.secret.RandomToken;
import dev.wardroom.platform.secret.Vault;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/internal/monitor/monitors")
@RunOnVirtualThread
public class HookSecretResource {
    /** @param secret shown this once */
    public record HookSecret(String path, String secret) {}

    private final Identity identity;
    private final MonitorDatabase database;
    private final Vault vault;
    private final Changes changes;

    HookSecretResource(Identity identity, MonitorDatabase database, Vault vault, Changes changes) {
        this.identity = identity;
        this.database = database;
        this.vault = vault;
        this.changes = changes;
    }

    /** Any earlier secret stops working. */
    @POST
    @Path("{id}/hook")
    @ResponseStatus(201)
    public HookSecret createHook(UUID id) {
        byte[] secret = HexFormat.of().parseHex(RandomToken.next());
        store(id, vault.seal(secret, id));
        return new HookSecret(
                "/api/v1/hooks/" + id,
                Signatures.SECRET_PREFIX + Base64.getEncoder().encodeToString(secret));
    }

    @DELETE
    @Path("{id}/hook")
    public void deleteHook(UUID id) {
        store(id, null);
    }

    private void store(UUID id, byte @Nullable [] sealed) {
        database.write(db -> {
            changes.announce(
                    db,
                    Subject.MONITOR,
                    id,
                    MonitorStore.lock(db, identity.caller(), id).projectId());
            db.createUpdate("update monitor set sealed_hook_secret = :sealed where id = :id")
                    .bind("sealed", sealed)
                    .bind("id", id)
                    .execute();
        });
    }
}
