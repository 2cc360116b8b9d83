package dev.wardroom.platform.identity;

import dev.wardroom.contracts.Service;
import org.jspecify.annotations.Nullable;

/**
 * What a service token says.
 *
 * @param subject the id of a person, of the runner that calls or is called, or of a service that calls for itself
 * @param caller the person for whom a service calls. A runner cannot name one
 */
public record Claims(
        Service issuer,
        Service audience,
        String subject,
        @Nullable Caller caller) {
    public static Claims onBehalfOf(Caller caller, Service audience) {
        return onBehalfOf(Service.GATEWAY, caller, audience);
    }

    public static Claims onBehalfOf(Service issuer, Caller caller, Service audience) {
        return new Claims(issuer, audience, caller.id().toString(), caller);
    }

    public static Claims itself(Service issuer, Service audience) {
        return new Claims(issuer, audience, issuer.id(), null);
    }

    public static Claims toRunner(String runnerId) {
        return new Claims(Service.SESSION, Service.RUNNER, runnerId, null);
    }
}
