package dev.wardroom.monitor.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.platform.problem.Require;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param settings the capability's safety settings */
public record Grant(
        UUID integrationId, String capability, @Nullable Map<String, String> settings) {
    public Grant {
        Require.present(integrationId, "grants.integrationId");
        capability = Require.name(capability, "grants.capability");
    }

    public boolean covers(@Nullable UUID integration, String wanted) {
        return integrationId.equals(integration) && capability.equals(wanted);
    }

    public Map<String, String> safety() {
        return requireNonNullElse(settings, Map.of());
    }
}
