package dev.wardroom.runner.host;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.host.AgentCommand;
import dev.wardroom.contracts.host.AgentOptions;
import dev.wardroom.contracts.host.CloneRequest;
import dev.wardroom.contracts.host.FolderEntry;
import dev.wardroom.contracts.host.FolderListing;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.contracts.host.HarnessStatus;
import dev.wardroom.contracts.host.HostSurvey;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.runner.RunnerSettings;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What session-service asks of this runner's machine, on a person's behalf. */
@Path("/internal/runner")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class HostResource {
    private final HarnessSurvey survey;
    private final Installer installer;
    private final OptionsProbe options;
    private final Folders folders;
    private final Clones clones;
    private final String firstFolder;

    HostResource(
            HarnessSurvey survey,
            Installer installer,
            OptionsProbe options,
            Folders folders,
            Clones clones,
            RunnerSettings settings) {
        this.firstFolder = settings.projects().map(Object::toString).orElse("");
        this.survey = survey;
        this.installer = installer;
        this.options = options;
        this.folders = folders;
        this.clones = clones;
    }

    @GET
    @Path("/harnesses")
    @Operation(hidden = true)
    public HostSurvey harnesses() {
        return survey.take();
    }

    @POST
    @Path("/harnesses/{harness}/install")
    @Operation(hidden = true)
    public HarnessStatus installHarness(@RestPath String harness) throws IOException {
        return installer.install(Require.present(Require.parameter(harness, "harness", HarnessKind.class), "harness"));
    }

    @POST
    @Path("/options")
    @Operation(hidden = true)
    public AgentOptions agentOptions(@Nullable AgentCommand body) {
        AgentCommand agent = Require.present(body, "The body");
        return options.of(new AgentCommand(
                Require.present(agent.harness(), "harness"),
                requireNonNullElse(agent.command(), List.of()),
                requireNonNullElse(agent.env(), Map.of()),
                requireNonNullElse(agent.passEnv(), List.of())));
    }

    @GET
    @Path("/folders")
    @Operation(hidden = true)
    public FolderListing listFolder(@RestQuery @Nullable String path) {
        return folders.list(requireNonNullElse(path, firstFolder));
    }

    @POST
    @Path("/clones")
    @Operation(hidden = true)
    public FolderEntry cloneRepository(@Nullable CloneRequest body) throws IOException {
        CloneRequest request = Require.present(body, "The body");
        return clones.create(request.url(), Require.present(request.parent(), "parent"));
    }
}
