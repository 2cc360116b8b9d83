package dev.wardroom.platform.identity;

import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The person behind a request, as the gateway vouched for them. */
public record Caller(UUID id, String name, Role role, Set<UUID> projects) {
    /** An SQL condition on a {@code project_id} column, for a statement that has {@link #bindings()}. */
    public static final String SEES_PROJECT = "(:callerIsOwner or project_id = any(:callerProjects))";

    public boolean owner() {
        return role == Role.OWNER;
    }

    public boolean sees(UUID projectId) {
        return owner() || projects.contains(projectId);
    }

    public Map<String, Object> bindings() {
        return Map.of("callerId", id, "callerIsOwner", owner(), "callerProjects", projects.toArray(UUID[]::new));
    }
}
