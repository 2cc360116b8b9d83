package dev.wardroom.monitor.memory;

import dev.wardroom.contracts.monitor.MonitorChange.Subject;
import dev.wardroom.monitor.agent.Errands;
import dev.wardroom.monitor.monitor.MonitorStore;
import dev.wardroom.monitor.storage.Changes;
import dev.wardroom.monitor.storage.MonitorDatabase;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.storage.Listing;
import dev.wardroom.platform.storage.Row;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/internal/monitor/memories")
@RunOnVirtualThread
public class MemoryResource {
    /** @param monitorId absent to share it within the project */
    public record MemoryFields(UUID projectId, @Nullable UUID monitorId, String key, String text) {
        public MemoryFields {
            Require.present(projectId, "projectId");
        }
    }

    public record PinChange(Boolean pinned) {
        public PinChange {
            Require.present(pinned, "pinned");
        }
    }

    public record ConsolidationRequest(UUID projectId) {
        public ConsolidationRequest {
            Require.present(projectId, "projectId");
        }
    }

    public record ScopeUse(UUID projectId, @Nullable UUID monitorId, int memories, int core) {}

    /** @param coreCap and {@code cap} hold for each scope */
    public record MemoryUse(int coreCap, int cap, List<ScopeUse> scopes) {}

    private final Identity identity;
    private final MonitorDatabase database;
    private final Errands errands;
    private final Upkeep upkeep;
    private final Changes changes;

    MemoryResource(Identity identity, MonitorDatabase database, Errands errands, Upkeep upkeep, Changes changes) {
        this.identity = identity;
        this.database = database;
        this.errands = errands;
        this.upkeep = upkeep;
        this.changes = changes;
    }

    @GET
    public Page<Memory> listMemories(
            @RestQuery @Nullable String projectId,
            @RestQuery @Nullable String monitorId,
            @RestQuery @Nullable String shared,
            @RestQuery @Nullable String tier,
            @BeanParam Paging paging) {
        return database.read(
                db -> new Listing(db, identity.caller(), "(select *, monitor_id is null as shared from memory)")
                        .where("project_id", Require.parameter(projectId, "projectId", UUID.class))
                        .where("monitor_id", Require.parameter(monitorId, "monitorId", UUID.class))
                        .where("shared", Require.parameter(shared, "shared", Boolean.class))
                        .where("tier", Require.parameter(tier, "tier", Tier.class))
                        .page(paging, MemoryStore::memory));
    }

    @GET
    @Path("{id}")
    public Memory getMemory(UUID id) {
        return database.read(db -> MemoryStore.get(db, identity.caller(), id));
    }

    @GET
    @Path("use")
    public MemoryUse getMemoryUse() {
        return new MemoryUse(
                Scope.MAX_CORE,
                Scope.MAX_MEMORIES,
                database.read(db -> db.createQuery(
                                "select project_id, monitor_id, count(*) as memories, count(*) filter (where tier = 'CORE') as core from memory where "
                                        + Caller.SEES_PROJECT + " group by 1, 2")
                        .bindMap(identity.caller().bindings())
                        .map((row, _) -> new ScopeUse(
                                Row.uuid(row, "project_id"),
                                Row.uuid(row, "monitor_id"),
                                row.getInt("memories"),
                                row.getInt("core")))
                        .list()));
    }

    @POST
    @ResponseStatus(201)
    public Memory createMemory(MemoryFields fields) {
        Fact fact = new Fact(fields.key(), fields.text());
        errands.checkProject(identity.caller(), fields.projectId());
        return database.transact(db -> {
            MemoryStore.lock(db, fields.projectId());
            return changed(
                    db,
                    MemoryStore.add(
                            db,
                            placeFor(db, fields, fact, null),
                            fact,
                            null,
                            identity.caller().name()));
        });
    }

    /** Rewrites it, or moves it to another scope of its project. */
    @PUT
    @Path("{id}")
    public Memory changeMemory(UUID id, MemoryFields fields) {
        Fact fact = new Fact(fields.key(), fields.text());
        return change(id, (db, memory) -> {
            Scope scope = placeFor(db, fields, fact, memory);
            String editor = fact.equals(memory.fact())
                    ? memory.editedBy()
                    : identity.caller().name();
            db.execute(
                    "update memory set monitor_id = ?::uuid, key = ?, text = ?, edited_by = ?, updated_at = now() where id = ?",
                    scope.monitorId(),
                    fact.key(),
                    fact.text(),
                    editor,
                    id);
        });
    }

    /** A pinned memory is core, and no run rewrites it. Unpinned, it has the tier that its references earn. */
    @PUT
    @Path("{id}/pin")
    public Memory pinMemory(UUID id, PinChange pin) {
        return change(id, (db, memory) -> {
            if (pin.pinned() && memory.tier() != Tier.CORE) {
                requireRoomInCore(db, memory.scope());
            }
            Tier earned = Stream.of(Tier.values())
                    .filter(tier -> tier.references <= memory.references() && tier.compareTo(memory.tier()) <= 0)
                    .reduce((_, higher) -> higher)
                    .orElseThrow();
            MemoryStore.rank(db, id, pin.pinned() ? Tier.CORE : earned, memory.references(), pin.pinned());
        });
    }

    /** One tier down, from where it has to earn its references again. */
    @POST
    @Path("{id}/demotion")
    public Memory demoteMemory(UUID id) {
        return change(id, (db, memory) -> {
            Tier lower = memory.tier() == Tier.CORE ? Tier.LONG : Tier.SHORT;
            MemoryStore.rank(db, id, lower, Math.min(memory.references(), lower.references), false);
        });
    }

    @DELETE
    @Path("{id}")
    public void deleteMemory(UUID id) {
        database.write(db -> {
            MemoryStore.lock(db, changed(db, id).projectId());
            MemoryStore.delete(db, id);
        });
    }

    /** Answers once the agent has, which can take minutes. */
    @POST
    @Path("consolidation")
    public Upkeep.Consolidation consolidateMemories(ConsolidationRequest request) {
        errands.checkProject(identity.caller(), request.projectId());
        return upkeep.consolidate(request.projectId());
    }

    private Memory change(UUID id, BiConsumer<Handle, Memory> change) {
        return database.transact(db -> {
            MemoryStore.lock(db, MemoryStore.get(db, identity.caller(), id).projectId());
            change.accept(db, MemoryStore.get(db, identity.caller(), id));
            return changed(db, id);
        });
    }

    private static Scope placeFor(Handle db, MemoryFields fields, Fact fact, @Nullable Memory moved) {
        Scope scope = new Scope(fields.projectId(), fields.monitorId());
        if (moved != null && !moved.projectId().equals(scope.projectId())) {
            throw Problem.invalid("A memory stays in its project.");
        }
        if (scope.monitorId() != null
                && MonitorStore.find(db, scope.monitorId())
                        .filter(monitor -> monitor.projectId().equals(scope.projectId()))
                        .isEmpty()) {
            throw Problem.notFound("monitor in this project");
        }
        if (MemoryStore.find(db, scope, fact.key())
                .filter(twin -> moved == null || !twin.id().equals(moved.id()))
                .isPresent()) {
            throw Problem.conflict(
                    "key_taken",
                    "That scope already has a memory with the key " + fact.key()
                            + ". Edit that one, or choose another key.");
        }
        if (moved == null || !moved.scope().equals(scope)) {
            if (MemoryStore.full(db, scope)) {
                throw Problem.conflict(
                        "memory_full",
                        "That scope holds " + Scope.MAX_MEMORIES + " memories. Delete or consolidate some first.");
            }
            if (moved != null && moved.tier() == Tier.CORE) {
                requireRoomInCore(db, scope);
            }
        }
        return scope;
    }

    private static void requireRoomInCore(Handle db, Scope scope) {
        if (MemoryStore.coreFull(db, scope)) {
            throw Problem.conflict(
                    "core_full",
                    "Core holds " + Scope.MAX_CORE + " memories in each scope, and is full there. Demote one first.");
        }
    }

    private Memory changed(Handle db, UUID id) {
        Memory memory = MemoryStore.get(db, identity.caller(), id);
        changes.announce(db, Subject.MEMORY, id, memory.projectId());
        return memory;
    }
}
