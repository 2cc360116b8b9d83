package dev.wardroom.session.terminal;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.http.OffLoop;
import dev.wardroom.platform.http.Tunnel;
import dev.wardroom.platform.identity.Bearer;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.identity.ServiceTokens;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemResponse;
import dev.wardroom.platform.problem.Require;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Passes a terminal's socket on to its runner, for the person whose terminal it is. */
@Singleton
class TerminalRelay {
    private final ServiceTokens tokens;
    private final TerminalDirectory directory;
    private final Tunnel tunnel;

    TerminalRelay(ServiceTokens tokens, TerminalDirectory directory, Tunnel tunnel) {
        this.tokens = tokens;
        this.directory = directory;
        this.tunnel = tunnel;
    }

    void install(@Observes Router router) {
        router.get(Service.SESSION.prefix() + "/terminals/:id/socket").order(1).handler(this::open);
    }

    private void open(RoutingContext context) {
        HttpServerRequest request = context.request().pause();
        String token = Bearer.of(request.getHeader("Authorization"));
        String id = context.pathParam("id");
        OffLoop.run(() -> directory.find(
                        requireNonNull(tokens.verify(token, Service.GATEWAY, Service.SESSION)
                                .caller()),
                        requireNonNull(Require.parameter(id, "id", UUID.class))))
                .compose(found -> tunnel.open(
                        request,
                        found.runner().url(),
                        Claims.toRunner(found.runner().id()),
                        "/terminals/" + found.terminal().id() + "/socket"))
                .onFailure(failure -> ProblemResponse.refuse(
                        request,
                        failure instanceof Problem problem
                                ? problem
                                : Problem.unavailable("The terminal cannot be reached. Try again in a moment.")));
    }
}
