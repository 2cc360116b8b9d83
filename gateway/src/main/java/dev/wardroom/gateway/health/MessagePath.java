package dev.wardroom.gateway.health;

import dev.wardroom.contracts.Service;
import dev.wardroom.gateway.GatewaySettings;
import dev.wardroom.gateway.signin.Credentials;
import dev.wardroom.platform.http.ServiceClient;
import dev.wardroom.platform.identity.Claims;
import dev.wardroom.platform.problem.Problem;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Whether a message would be carried out: session-service answers, and hears from a runner. */
@Readiness
@Singleton
class MessagePath implements HealthCheck {
    private record Host(boolean online) {}

    private record Hosts(List<Host> items) {}

    private final ServiceClient client;
    private final URI origin;
    private final Claims claims;

    MessagePath(ServiceClient client, GatewaySettings settings, Credentials credentials) {
        this.client = client;
        this.origin = settings.sessionUrl();
        this.claims = Claims.onBehalfOf(credentials.owner(), Service.SESSION);
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("message path")
                .status(aRunnerIsOnline())
                .build();
    }

    private boolean aRunnerIsOnline() {
        try {
            return client.get(origin, claims, "/hosts", Hosts.class).items().stream()
                    .anyMatch(Host::online);
        } catch (Problem e) {
            return false;
        }
    }
}
