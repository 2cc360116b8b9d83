package dev.wardroom.session.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wardroom.contracts.git.GitChanges;
import dev.wardroom.contracts.git.GitComparison;
import dev.wardroom.contracts.git.GitHead;
import dev.wardroom.contracts.git.GitPatch;
import dev.wardroom.contracts.git.NewCommit;
import dev.wardroom.contracts.git.NewPullRequest;
import dev.wardroom.contracts.git.PullRequest;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.Places;
import dev.wardroom.session.host.Hosts;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The repository that a chat's folder is in. Its runner answers, and nothing is stored here. */
@Path("/internal/session/chats")
@RunOnVirtualThread
public class ChangesResource {
    private static final Duration LOOKING = Duration.ofMinutes(1);
    /** Longer than the runner gives hooks and remotes, so that it is the one to say what took too long. */
    private static final Duration ACTING = Duration.ofMinutes(15);

    private final Identity identity;
    private final Places places;
    private final Hosts hosts;

    ChangesResource(Identity identity, Places places, Hosts hosts) {
        this.identity = identity;
        this.places = places;
        this.hosts = hosts;
    }

    @GET
    @Path("{id}/git")
    public GitChanges getChanges(UUID id, @RestQuery @Nullable String from, @RestQuery @Nullable String to) {
        return ask(id, "changes", new GitComparison(from, to), GitChanges.class, LOOKING);
    }

    @GET
    @Path("{id}/git/diff")
    public GitPatch getDiff(
            UUID id,
            @RestQuery @Nullable String path,
            @RestQuery @Nullable String oldPath,
            @RestQuery @Nullable String from,
            @RestQuery @Nullable String to,
            @RestQuery @Nullable String whole) {
        boolean everyLine = Boolean.TRUE.equals(Require.parameter(whole, "whole", Boolean.class));
        GitComparison.OfFile file = new GitComparison.OfFile(new GitComparison(from, to), path, oldPath, everyLine);
        return ask(id, "diff", file, GitPatch.class, LOOKING);
    }

    @POST
    @Path("{id}/git/commit")
    public GitHead commitFiles(UUID id, NewCommit commit) {
        return ask(id, "commit", commit, GitHead.class, ACTING);
    }

    @POST
    @Path("{id}/git/push")
    public GitHead pushBranch(UUID id) {
        return ask(id, "push", Map.of(), GitHead.class, ACTING);
    }

    @POST
    @Path("{id}/git/fetch")
    public GitHead fetchRemote(UUID id) {
        return ask(id, "fetch", Map.of(), GitHead.class, ACTING);
    }

    /** Pushes the branch first. */
    @POST
    @Path("{id}/git/pull-request")
    public PullRequest openPullRequest(UUID id, NewPullRequest request) {
        return ask(id, "pull-request", request, PullRequest.class, ACTING);
    }

    private <T> T ask(UUID chatId, String question, Object body, Class<T> type, Duration patience) {
        Places.Place place = places.of(identity.caller(), chatId);
        String route = "/repository/" + question + "?folder=" + URLEncoder.encode(place.folder(), UTF_8);
        return hosts.post(place.runner(), route, body, type, patience);
    }
}
