package dev.wardroom.runner.host;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.host.NativeSession;
import dev.wardroom.contracts.host.SlashCommand;
import dev.wardroom.contracts.runner.Launch;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.runner.harness.Harnesses;
import dev.wardroom.runner.link.RunnerLink;
import dev.wardroom.runner.process.Transports;
import dev.wardroom.runner.runtime.NativeSessions;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;

/** What session-service asks about the native sessions in a folder, for a person who may run that agent there. */
@Path("/internal/runner/sessions")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class SessionsResource {
    private interface Question<T> {
        T put(NativeSessions sessions) throws InterruptedException;
    }

    private final Transports hosts;
    private final Harnesses harnesses;
    private final RunnerLink link;

    SessionsResource(Transports hosts, Harnesses harnesses, @Readiness RunnerLink link) {
        this.hosts = hosts;
        this.harnesses = harnesses;
        this.link = link;
    }

    @POST
    @Path("list")
    @Operation(hidden = true)
    public List<NativeSession> listSessions(Launch launch) {
        return ask(launch, NativeSessions::list);
    }

    @POST
    @Path("history")
    @Operation(hidden = true)
    public List<Item> sessionHistory(@RestQuery String id, Launch launch) {
        return ask(launch, sessions -> sessions.history(Require.present(id, "id")));
    }

    @POST
    @Path("fork")
    @Operation(hidden = true)
    public NativeSession forkSession(Launch launch) {
        return new NativeSession(ask(launch, NativeSessions::fork), "", null);
    }

    @POST
    @Path("commands/{chatId}")
    @Operation(hidden = true)
    public List<SlashCommand> sessionCommands(UUID chatId, Launch launch) {
        return ask(launch, sessions -> sessions.commands(link.runtimes(), chatId));
    }

    private <T> T ask(Launch launch, Question<T> question) {
        try {
            return question.put(new NativeSessions(
                    hosts.of(Require.present(launch, "The body").ssh()), harnesses, launch));
        } catch (InterruptedException e) {
            throw Problem.unavailable("The server is stopping.");
        }
    }
}
