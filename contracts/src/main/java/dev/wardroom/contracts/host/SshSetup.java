package dev.wardroom.contracts.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a runner has for reaching other machines.
 *
 * @param aliases the hosts that its SSH configuration names
 * @param publicKey a line for {@code authorized_keys}, once the runner has generated a key of its own
 */
public record SshSetup(List<String> aliases, @Nullable String publicKey) {}
