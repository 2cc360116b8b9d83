package dev.wardroom.session.mention;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.contracts.host.PathQuery;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Require;
import dev.wardroom.session.chat.Places;
import dev.wardroom.session.host.Hosts;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/session/chats")
@RunOnVirtualThread
public class MentionResource {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int MAX_TYPED = 1000;

    /** @param path from the chat's folder. A folder's ends with a slash */
    public record PathMatch(String path) {}

    private final Identity identity;
    private final Places places;
    private final Hosts hosts;

    MentionResource(Identity identity, Places places, Hosts hosts) {
        this.identity = identity;
        this.places = places;
        this.hosts = hosts;
    }

    /** The files and folders that best match {@code q}, best first. */
    @GET
    @Path("{id}/paths")
    public Page<PathMatch> listPaths(UUID id, @RestQuery @Nullable String q) {
        Places.Place place = places.of(identity.caller(), id);
        PathQuery query = new PathQuery(place.folder(), Require.text(requireNonNullElse(q, ""), "q", MAX_TYPED));
        return Page.whole(List.of(hosts.post(place.runner(), "/paths", query, String[].class, PATIENCE)).stream()
                .map(PathMatch::new)
                .toList());
    }
}
