package dev.wardroom.monitor.memory;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.monitor.MonitorChange.Subject;
import dev.wardroom.monitor.monitor.StoredMonitor;
import dev.wardroom.monitor.storage.Changes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What runs are given to remember, and what they leave. */
@Singleton
public class Memories {
    /** Beside the core ones. */
    private static final int RECALLED = 20;

    /** @param refusal why it was not stored */
    public record Learnt(
            String key,
            String text,
            boolean shared,
            @Nullable String refusal) {}

    private final Changes changes;

    Memories(Changes changes) {
        this.changes = changes;
    }

    /** Every core memory in the monitor's reach, and the others that bear most on the input. Each counts as referred to. */
    public List<Fact> recall(Handle db, StoredMonitor monitor, String input, boolean dry) {
        MemoryStore.lock(db, monitor.projectId());
        Map<Boolean, List<Memory>> byCore = Stream.of(
                        new Scope(monitor.projectId(), monitor.id()), new Scope(monitor.projectId(), null))
                .flatMap(scope -> MemoryStore.of(db, scope).stream())
                .collect(Collectors.partitioningBy(memory -> memory.tier() == Tier.CORE));
        List<Memory> recalled = Stream.concat(
                        requireNonNull(byCore.get(true)).stream(),
                        Relevance.rank(requireNonNull(byCore.get(false)), input).stream()
                                .limit(RECALLED))
                .toList();
        if (!dry && !recalled.isEmpty()) {
            recalled.forEach(memory -> refer(db, memory));
            changes.announce(db, Subject.MEMORY, monitor.id(), monitor.projectId());
        }
        return recalled.stream().map(Memory::fact).toList();
    }

    private static void refer(Handle db, Memory memory) {
        int references = memory.references() + 1;
        Tier tier = memory.tier();
        if (tier == Tier.SHORT && references >= Tier.LONG.references) {
            tier = Tier.LONG;
        } else if (tier == Tier.LONG
                && references >= Tier.CORE.references
                && !MemoryStore.coreFull(db, memory.scope())) {
            tier = Tier.CORE;
        }
        db.execute(
                "update memory set tier = ?, refs = ?, recalled_at = now() where id = ?",
                tier,
                references,
                memory.id());
    }

    public Learnt learn(Handle db, Scope scope, Fact fact, UUID runId, boolean dry) {
        MemoryStore.lock(db, scope.projectId());
        Memory known = MemoryStore.find(db, scope, fact.key()).orElse(null);
        String refusal = null;
        if (known == null && MemoryStore.full(db, scope)) {
            refusal = "This scope already holds " + Scope.MAX_MEMORIES + " memories.";
        } else if (known != null
                && (known.pinned() || known.editedBy() != null)
                && !known.text().equals(fact.text())) {
            refusal = "A person has pinned or written the memory with this key, so it stands.";
        } else if (!dry) {
            if (known == null) {
                MemoryStore.add(db, scope, fact, runId, null);
            } else if (!known.text().equals(fact.text())) {
                db.execute(
                        "update memory set text = ?, run_id = ?, updated_at = now() where id = ?",
                        fact.text(),
                        runId,
                        known.id());
            }
            changes.announce(db, Subject.MEMORY, runId, scope.projectId());
        }
        return new Learnt(fact.key(), fact.text(), scope.monitorId() == null, refusal);
    }
}
