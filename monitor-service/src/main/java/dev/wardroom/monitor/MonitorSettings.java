package dev.wardroom.monitor;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;

@ConfigMapping(prefix = "wardroom.monitors")
public interface MonitorSettings {
    URI sessionUrl();

    URI approvalUrl();

    /** How many runs may have an agent at once, over all replicas. People's chats do not wait for these. */
    @WithDefault("2")
    int modelRuns();
}
