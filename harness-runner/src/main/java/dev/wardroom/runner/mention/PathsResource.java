package dev.wardroom.runner.mention;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.host.PathQuery;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.host.Targets;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Completes paths. A folder is listed once for a burst of keys, and only the best few paths leave the runner. */
@Path("/internal/runner/paths")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class PathsResource {
    private static final int OFFERED = 30;
    private static final int MOST_KEPT_PATHS = 1_000_000;
    /** A listing is kept this many times as long as it took, so a small folder's is always fresh. */
    private static final int KEPT_FOR = 20;

    private static final Duration LONGEST_KEPT = Duration.ofMinutes(1);

    private record Key(@Nullable String ssh, String folder) {}

    /** A failure is kept too, or each key would wait for the same one again. */
    private record Listing(PathIndex index, @Nullable Problem failure, Duration took) {}

    private final Targets targets;
    private final Cache<Key, Listing> listings = Caffeine.newBuilder()
            .maximumWeight(MOST_KEPT_PATHS)
            .weigher((Key _, Listing listing) -> listing.index().size())
            .expireAfter(Expiry.creating((Key _, Listing listing) ->
                    Collections.min(List.of(listing.took().multipliedBy(KEPT_FOR), LONGEST_KEPT))))
            .scheduler(Scheduler.systemScheduler())
            .build();

    PathsResource(Targets targets) {
        this.targets = targets;
    }

    @POST
    @Operation(hidden = true)
    public List<String> matchPaths(@RestQuery @Nullable String ssh, PathQuery query) {
        Listing listing = listings.get(new Key(ssh, query.folder()), this::list);
        if (listing.failure() != null) {
            throw listing.failure();
        }
        return listing.index().best(query.typed(), OFFERED);
    }

    private Listing list(Key key) {
        long began = System.nanoTime();
        try {
            PathIndex index = new PathIndex(FolderFiles.list(targets.of(key.ssh()), key.folder()));
            return new Listing(index, null, Duration.ofNanos(System.nanoTime() - began));
        } catch (Problem failure) {
            return new Listing(new PathIndex(List.of()), failure, Duration.ofNanos(System.nanoTime() - began));
        }
    }
}
