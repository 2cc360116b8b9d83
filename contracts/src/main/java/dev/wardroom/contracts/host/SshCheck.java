package dev.wardroom.contracts.host;

import org.jspecify.annotations.Nullable;

/**
 * What came of a new connection to a host. Exactly one of the two is present.
 *
 * @param unknownKey the first key on the way that needs a person's confirmation
 */
public record SshCheck(
        @Nullable UnknownHostKey unknownKey, @Nullable HostSurvey survey) {}
