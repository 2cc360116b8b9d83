package dev.wardroom.collector;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;

@ConfigMapping(prefix = "wardroom.collection")
public interface CollectorSettings {
    URI sessionUrl();

    Duration idleAfter();

    /** The percentage of a host's memory to keep available. With 0, memory retires nothing. */
    int memoryReserve();

    /** Whether every service is in the runner's process. */
    @WithDefault("false")
    boolean standalone();
}
