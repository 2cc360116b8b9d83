package dev.wardroom.monitor.draft;

import dev.wardroom.monitor.monitor.Grant;
import dev.wardroom.monitor.monitor.Mode;
import dev.wardroom.monitor.schedule.Schedule;
import java.util.List;
import java.util.UUID;

/**
 * What the editor opens with. Nothing of it is saved.
 *
 * @param note one line on what was chosen, and on what is missing
 */
public record MonitorDraft(
        String name,
        String instruction,
        List<UUID> sources,
        Schedule schedule,
        Mode mode,
        List<Grant> grants,
        String note) {}
