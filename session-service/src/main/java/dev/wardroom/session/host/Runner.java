package dev.wardroom.session.host;

import java.net.URI;

/** The runner on a host, as of its last heartbeat. */
public record Runner(Host host, String id, URI url, long epoch) {}
