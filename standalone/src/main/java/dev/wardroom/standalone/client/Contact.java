package dev.wardroom.standalone.client;

import java.net.URI;

/** How the {@code wardroom} command reaches its server. The token is new at each start. */
public record Contact(URI url, String token) {}
