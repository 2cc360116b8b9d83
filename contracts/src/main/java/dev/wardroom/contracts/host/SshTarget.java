package dev.wardroom.contracts.host;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A machine that a runner reaches over SSH.
 *
 * @param destination an alias of the runner's SSH configuration, or {@code [user@]host[:port]}
 * @param harnessPath a folder or an executable there, which is searched ahead of the login PATH
 * @param confirmedKeys lines in the format of {@code known_hosts}, for keys that a person has confirmed
 */
public record SshTarget(
        UUID hostId, String destination, @Nullable String harnessPath, List<String> confirmedKeys) {}
