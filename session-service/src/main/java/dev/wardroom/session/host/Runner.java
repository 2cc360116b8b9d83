package dev.wardroom.session.host;

import dev.wardroom.contracts.host.SshTarget;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A host with the runner that serves it, as of its last heartbeat. One runner can serve many hosts. */
public record Runner(Host host, String id, URI url, long epoch) {
    /** What the runner needs to reach the host, unless that is its own machine. */
    public @Nullable SshTarget ssh() {
        SshAccess access = host.ssh();
        return access == null ? null : access.target(host.id());
    }
}
