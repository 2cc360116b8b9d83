package dev.wardroom.platform.identity;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemResponse;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.platform.secret.Secrets;
import dev.wardroom.platform.secret.Sha256;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;

/** Quarkus's own routes: a service's OpenAPI document is for the gateway, and its metrics need their token. */
@Singleton
class OperationsGuard {
    private final ServiceTokens tokens;

    private final Secrets secrets;

    OperationsGuard(ServiceTokens tokens, Secrets secrets) {
        this.secrets = secrets;
        this.tokens = tokens;
    }

    void install(@Observes Filters filters) {
        filters.register(this::admit, 1);
    }

    private void admit(RoutingContext request) {
        try {
            if (request.normalizedPath().startsWith("/q/openapi")) {
                Service audience = requireNonNullElse(
                        Require.parameter(request.queryParams().get("service"), "service", Service.class),
                        Service.GATEWAY);
                tokens.verify(Bearer.of(request.request().getHeader("Authorization")), Service.GATEWAY, audience);
            } else if (request.normalizedPath().startsWith("/q/metrics")) {
                String token = requireNonNullElse(Bearer.of(request.request().getHeader("Authorization")), "");
                if (!MessageDigest.isEqual(Sha256.of(token), Sha256.of(secrets.get(Secrets.METRICS_TOKEN)))) {
                    throw Problem.unauthenticated("Send the metrics-token secret as a bearer token.");
                }
            }
        } catch (Problem problem) {
            ProblemResponse.send(request.response(), problem);
            return;
        }
        request.next();
    }
}
