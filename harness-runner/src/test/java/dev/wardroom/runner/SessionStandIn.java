package dev.wardroom.runner;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.runner.Launch;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Problem;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** The one route of session-service that a launch needs. It is unavailable at first, as during a restart. */
@Path("/internal/session/runtimes/{chatId}/launch")
@CalledBy(Service.RUNNER)
@Singleton
public class SessionStandIn {
    private final AtomicBoolean available = new AtomicBoolean();
    private volatile Launch launch;

    void offer(Launch launch) {
        this.launch = launch;
    }

    @GET
    public Launch launch() {
        if (!available.getAndSet(true)) {
            throw Problem.unavailable("Starting.");
        }
        return launch;
    }
}
