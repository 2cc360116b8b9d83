package dev.wardroom.collector.usage;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one part of a host uses. A figure that could not be read is absent.
 *
 * @param cpuPercent of one core, since the census before
 */
public record Figure(
        UUID hostId,
        Part part,
        @Nullable UUID chatId,
        @Nullable String program,
        @Nullable Double cpuPercent,
        @Nullable Long memoryBytes) {
    public enum Part {
        SERVER,
        RUNTIMES,
        CHAT,
        /** A chat's processes of one name. Ids come and go with each command, and would make a history of single points. */
        PROGRAM
    }
}
