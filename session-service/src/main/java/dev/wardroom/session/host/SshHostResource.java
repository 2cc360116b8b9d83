package dev.wardroom.session.host;

import dev.wardroom.contracts.host.SshCheck;
import dev.wardroom.contracts.host.SshSetup;
import dev.wardroom.contracts.host.UnknownHostKey;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.Tenancy;
import dev.wardroom.session.host.SshAccess.ConfirmedKey;
import dev.wardroom.session.project.ProjectStore;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.terminal.TerminalDirectory;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jdbi.v3.core.Handle;

/** An SSH host is reached with its runner's keys, so these routes are the owner's alone. */
@Path("/internal/session/hosts")
@RunOnVirtualThread
public class SshHostResource {
    /** @param fingerprint the one that the person was shown */
    public record KeyConfirmation(String fingerprint) {
        public KeyConfirmation {
            fingerprint = Require.name(fingerprint, "fingerprint");
        }
    }

    private final Identity identity;
    private final SessionDatabase database;
    private final Hosts hosts;
    private final HostStore store;
    private final Tenancy tenancy;
    private final TerminalDirectory terminals;

    SshHostResource(
            Identity identity,
            SessionDatabase database,
            Hosts hosts,
            HostStore store,
            Tenancy tenancy,
            TerminalDirectory terminals) {
        this.terminals = terminals;
        this.identity = identity;
        this.database = database;
        this.hosts = hosts;
        this.store = store;
        this.tenancy = tenancy;
    }

    @POST
    @ResponseStatus(201)
    public Host addHost(SshHostFields fields) {
        requireOwner();
        Runner via = hosts.chosen(identity.caller(), fields.via());
        if (fields.via() != null && via.ssh() != null) {
            throw Problem.invalid("via must be a runner's own machine. A jump host goes in its ~/.ssh/config.");
        }
        return database.transact(
                db -> store.get(db, SshHostStore.add(db, via.id(), fields)).host());
    }

    /** Another address or harness path ends the runtimes there. Another address also forgets the confirmed keys. */
    @PUT
    @Path("{id}")
    public Host changeHost(UUID id, SshHostFields fields) {
        return change(id, (db, known) -> {
            if (fields.via() != null && !fields.via().equals(known.via())) {
                throw Problem.invalid("A host keeps its runner. To reach the machine through another, add it again.");
            }
            if (!fields.destination().equals(known.destination())
                    || !Objects.equals(fields.harnessPath(), known.harnessPath())) {
                tenancy.move(db, id, null);
            }
            SshHostStore.update(db, id, fields);
        });
    }

    /** Projects lose their folders there. Nothing on the machine is touched. */
    @DELETE
    @Path("{id}")
    public void deleteHost(UUID id) {
        Runner host = sshHost(id);
        database.write(db -> {
            lock(db, id);
            tenancy.vacate(db, id, null);
            List<String> projects = ProjectStore.basedOn(db, id);
            if (!projects.isEmpty()) {
                throw Problem.conflict(
                        "host_in_use",
                        "This is the default host of " + String.join(", ", projects)
                                + ". Give each another default, or delete it, first.");
            }
            SshHostStore.delete(db, id);
        });
        terminals.endAllOn(host);
    }

    /** Connects afresh, and answers either a key to confirm or what the machine has. */
    @POST
    @Path("{id}/test")
    public SshCheck testHost(UUID id) {
        return hosts.check(sshHost(id));
    }

    /** The host is asked for its key again, which is stored only if it is the one that the person was shown. */
    @POST
    @Path("{id}/keys")
    public Host confirmHostKey(UUID id, KeyConfirmation confirmation) {
        Runner asked = sshHost(id);

        UnknownHostKey shown = hosts.check(asked).unknownKey();
        return change(id, (db, known) -> {
            if (shown == null
                    || !shown.fingerprint().equals(confirmation.fingerprint())
                    || !known.equals(access(asked))) {
                throw Problem.conflict(
                        "host_key_differs",
                        "That is not a key that the host now asks you to confirm, so nothing was trusted."
                                + " Test the host again.");
            }
            SshHostStore.setKeys(
                    db,
                    id,
                    Stream.concat(known.confirmedKeys().stream(), Stream.of(ConfirmedKey.of(shown)))
                            .toList());
        });
    }

    /** For a machine whose key has changed for a known reason. The next test shows the new key. */
    @DELETE
    @Path("{id}/keys")
    public Host forgetHostKeys(UUID id) {
        return change(id, (db, _) -> SshHostStore.setKeys(db, id, List.of()));
    }

    /** The aliases and the public key of the runner that serves this host. */
    @GET
    @Path("{id}/ssh")
    public SshSetup getSshSetup(UUID id) {
        requireOwner();
        return hosts.sshSetup(hosts.get(identity.caller(), id));
    }

    /** A runner that has a key of its own keeps it. */
    @POST
    @Path("{id}/ssh/key")
    public SshSetup generateSshKey(UUID id) {
        requireOwner();
        return hosts.generateKey(hosts.get(identity.caller(), id));
    }

    private Host change(UUID id, BiConsumer<Handle, SshAccess> change) {
        return database.transact(db -> {
            change.accept(db, lock(db, id));
            return store.get(db, id).host();
        });
    }

    private SshAccess lock(Handle db, UUID id) {
        requireOwner();
        SshHostStore.lock(db, id);
        return access(store.get(db, id));
    }

    private Runner sshHost(UUID id) {
        requireOwner();
        Runner runner = hosts.get(identity.caller(), id);
        SshAccess _ = access(runner);
        return runner;
    }

    private static SshAccess access(Runner runner) {
        SshAccess access = runner.host().ssh();
        if (access == null) {
            throw Problem.conflict("not_ssh", runner.host().name() + " is a runner's own machine, not an SSH host.");
        }
        return access;
    }

    private void requireOwner() {
        if (!identity.caller().owner()) {
            throw Problem.forbidden("Only the owner can manage SSH hosts.");
        }
    }
}
