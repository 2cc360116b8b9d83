package dev.wardroom.runner.terminal;

import static java.util.Objects.requireNonNull;

import dev.wardroom.contracts.Service;
import dev.wardroom.platform.identity.Bearer;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.identity.ServiceTokens;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.ProblemResponse;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.runner.RunnerSettings;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Where the socket that a browser opened ends, after the gateway and session-service have let it through. */
@Singleton
class TerminalSockets {
    private final Terminals terminals;
    private final ServiceTokens tokens;
    private final String runnerId;

    TerminalSockets(Terminals terminals, ServiceTokens tokens, RunnerSettings settings) {
        this.terminals = terminals;
        this.tokens = tokens;
        this.runnerId = settings.id();
    }

    void install(@Observes Router router) {
        router.get(Service.RUNNER.prefix() + "/terminals/:id/socket").order(1).handler(this::open);
    }

    private void open(RoutingContext context) {
        try {
            Claims claims = tokens.verify(
                    Bearer.of(context.request().getHeader("Authorization")), Service.SESSION, Service.RUNNER);
            if (!claims.subject().equals(runnerId)) {
                throw ServiceTokens.refusal();
            }
            OpenTerminal terminal =
                    terminals.get(requireNonNull(Require.parameter(context.pathParam("id"), "id", UUID.class)));
            context.request().toWebSocket().onSuccess(socket -> new TerminalClient(socket, terminal).start());
        } catch (Problem problem) {
            ProblemResponse.send(context.response(), problem);
        }
    }
}
