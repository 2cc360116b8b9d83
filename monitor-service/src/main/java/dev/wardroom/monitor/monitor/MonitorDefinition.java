package dev.wardroom.monitor.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.errand.Venue;
import dev.wardroom.monitor.schedule.Schedule;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a person says a monitor is.
 *
 * @param skipUnchanged whether a tick asks no model when nothing has changed. By default, so for intervals and not for cron
 */
public record MonitorDefinition(
        String name,
        UUID projectId,
        UUID agentId,
        String instruction,
        List<UUID> sources,
        Schedule schedule,
        Mode mode,
        List<Grant> grants,
        @Nullable Boolean skipUnchanged,
        @Nullable ActionCaps caps) {
    public static final int MAX_SOURCES = 20;
    public static final int MAX_INSTRUCTION = 20_000;
    private static final int MAX_GRANTS = 50;

    public MonitorDefinition {
        name = Require.name(name, "name");
        Require.present(projectId, "projectId");
        Require.present(agentId, "agentId");
        Require.filled(instruction, "instruction", MAX_INSTRUCTION);
        sources = Require.list(sources, "sources", MAX_SOURCES).stream()
                .distinct()
                .toList();
        if (sources.isEmpty()) {
            throw Problem.invalid("sources must name at least one integration.");
        }
        Require.present(schedule, "schedule");
        mode = requireNonNullElse(mode, Mode.NOTIFY);
        grants = Require.list(grants, "grants", MAX_GRANTS);
    }

    MonitorDefinition withGrants(List<Grant> grants) {
        return new MonitorDefinition(
                name, projectId, agentId, instruction, sources, schedule, mode, grants, skipUnchanged, caps);
    }

    public boolean skipsUnchanged() {
        return requireNonNullElse(skipUnchanged, schedule.cron() == null);
    }

    public ActionCaps actionCaps() {
        return requireNonNullElse(caps, ActionCaps.DEFAULT);
    }

    public List<UUID> integrationIds() {
        return Stream.concat(sources.stream(), grants.stream().map(Grant::integrationId))
                .distinct()
                .sorted()
                .toList();
    }

    public Venue venue() {
        return new Venue(projectId, agentId);
    }
}
