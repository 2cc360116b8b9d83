package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Pin;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tasks and timers that would die with Claude Code. It calls itself idle whatever it has of them. */
final class ClaudePins {
    /** A recurring job expires after 7 days, with one last run. */
    private static final Duration LONGEST = Duration.ofDays(8);

    /** No frame says which timer began a turn, so one is taken as spent a while after it was due. */
    private static final Duration LATENESS = Duration.ofMinutes(2);

    private static final Set<String> TIMER_TOOLS = Set.of("CronCreate", "CronDelete", "CronList", "ScheduleWakeup");

    /** A session has one wake-up, which has no id. */
    private static final String WAKE_UP = "";

    private record Call(String tool, JsonNode input) {}

    private final Map<String, Call> calls = new HashMap<>();
    private final Map<String, Instant> timers = new HashMap<>();
    private List<Pin> tasks = List.of();

    synchronized void observe(JsonNode frame) {
        if (text(frame, "subtype").equals("background_tasks_changed")) {
            tasks = list(
                    frame.path("tasks"),
                    task -> text(task, "task_type").endsWith("agent") ? Pin.SUBAGENT : Pin.BACKGROUND_JOB);
        }
        for (JsonNode block : frame.path("message").path("content")) {
            if (TIMER_TOOLS.contains(text(block, "name"))) {
                calls.put(text(block, "id"), new Call(text(block, "name"), block.path("input")));
            }
            Call call = calls.remove(text(block, "tool_use_id"));
            if (call != null && !block.path("is_error").asBoolean()) {
                returned(call, frame.path("tool_use_result"));
            }
        }
    }

    private void returned(Call call, JsonNode result) {
        switch (call.tool()) {
            case "CronCreate" -> add(result);
            case "CronList" -> result.path("jobs").forEach(this::add);
            case "CronDelete" -> {
                timers.remove(text(call.input(), "id"));
                if (result.path("endedLoopWakeup").asBoolean()) {
                    timers.remove(WAKE_UP);
                }
            }
            default -> {
                if (call.input().path("stop").asBoolean()) {
                    timers.remove(WAKE_UP);
                } else {
                    timers.put(WAKE_UP, dueAt(optionalLong(result, "scheduledFor")));
                }
            }
        }
    }

    private void add(JsonNode job) {
        timers.putIfAbsent(
                requireNonNullElse(optionalText(job, "id"), "unnamed"),
                dueAt(job.path("recurring").asBoolean() ? null : optionalLong(job, "nextFireAt")));
    }

    private static Instant dueAt(@Nullable Long epochMillis) {
        return epochMillis == null ? Instant.now().plus(LONGEST) : Instant.ofEpochMilli(epochMillis);
    }

    synchronized Set<Pin> pins() {
        timers.values().removeIf(due -> due.plus(LATENESS).isBefore(Instant.now()));
        Set<Pin> pins = new HashSet<>(tasks);
        if (!timers.isEmpty()) {
            pins.add(Pin.TIMER);
        }
        return pins;
    }
}
