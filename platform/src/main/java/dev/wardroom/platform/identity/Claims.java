package dev.wardroom.platform.identity;

import dev.wardroom.contracts.Service;
import org.jspecify.annotations.Nullable;

/**
 * What a service token says.
 *
 * @param subject a person's id, or the id of the runner that calls or is called
 * @param caller the person, in a token from the gateway
 */
public record Claims(
        Service issuer,
        Service audience,
        String subject,
        @Nullable Caller caller) {
    public static Claims onBehalfOf(Caller caller, Service audience) {
        return new Claims(Service.GATEWAY, audience, caller.id().toString(), caller);
    }

    public static Claims toRunner(String runnerId) {
        return new Claims(Service.SESSION, Service.RUNNER, runnerId, null);
    }
}
