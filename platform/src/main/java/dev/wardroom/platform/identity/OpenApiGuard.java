package dev.wardroom.platform.identity;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemResponse;
import dev.wardroom.platform.problem.Require;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** A service's own OpenAPI document is for the gateway, which publishes one for all of them. */
@Singleton
class OpenApiGuard {
    private final ServiceTokens tokens;

    OpenApiGuard(ServiceTokens tokens) {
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
            }
        } catch (Problem problem) {
            ProblemResponse.send(request.response(), problem);
            return;
        }
        request.next();
    }
}
