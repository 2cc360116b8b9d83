package dev.wardroom.monitor.schedule;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path("/internal/monitor/schedules")
@RunOnVirtualThread
public class ScheduleResource {
    private static final int MAX_COUNT = 1000;
    private static final Instant LATEST = Instant.parse("9000-01-01T00:00:00Z");

    /** @param from now, if it is absent */
    public record PreviewRequest(
            Schedule schedule, @Nullable Instant from, Integer count) {
        public PreviewRequest {
            Require.present(schedule, "schedule");
            if (Require.present(count, "count") < 1 || count > MAX_COUNT) {
                throw Problem.invalid("count must be from 1 to " + MAX_COUNT + ".");
            }
            if (from != null && (from.isBefore(Instant.EPOCH) || from.isAfter(LATEST))) {
                throw Problem.invalid("from must be an ISO instant from the years 1970 to 8999.");
            }
        }
    }

    public record SchedulePreview(List<Instant> times) {}

    @POST
    @Path("preview")
    public SchedulePreview previewSchedule(PreviewRequest request) {
        return new SchedulePreview(
                Stream.iterate(requireNonNullElse(request.from(), Instant.now()), request.schedule()::after)
                        .skip(1)
                        .limit(request.count())
                        .toList());
    }
}
