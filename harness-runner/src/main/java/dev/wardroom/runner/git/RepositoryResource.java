package dev.wardroom.runner.git;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.git.GitChanges;
import dev.wardroom.contracts.git.GitComparison;
import dev.wardroom.contracts.git.GitHead;
import dev.wardroom.contracts.git.GitPatch;
import dev.wardroom.contracts.git.NewCommit;
import dev.wardroom.contracts.git.NewPullRequest;
import dev.wardroom.contracts.git.PullRequest;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.host.Targets;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/runner/repository")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class RepositoryResource {
    private record WorkingTree(@Nullable String ssh, String root) {}

    private final Targets targets;
    private final Set<WorkingTree> busy = ConcurrentHashMap.newKeySet();

    RepositoryResource(Targets targets) {
        this.targets = targets;
    }

    @POST
    @Path("/changes")
    @Operation(hidden = true)
    public GitChanges changes(GitComparison comparison, @RestQuery String folder, @RestQuery @Nullable String ssh) {
        return new Comparer(git(folder, ssh), comparison).changes();
    }

    @POST
    @Path("/diff")
    @Operation(hidden = true)
    public GitPatch diff(GitComparison.OfFile file, @RestQuery String folder, @RestQuery @Nullable String ssh) {
        return new Comparer(git(folder, ssh), file.comparison()).patch(file.path(), file.oldPath(), file.whole());
    }

    @POST
    @Path("/commit")
    @Operation(hidden = true)
    public GitHead commit(NewCommit commit, @RestQuery String folder, @RestQuery @Nullable String ssh) {
        return act(folder, ssh, (git, status) -> Commits.create(git, status, commit));
    }

    @POST
    @Path("/push")
    @Operation(hidden = true)
    public GitHead push(@RestQuery String folder, @RestQuery @Nullable String ssh) {
        return act(folder, ssh, (git, status) -> Remotes.push(git, status.head()));
    }

    @POST
    @Path("/fetch")
    @Operation(hidden = true)
    public GitHead fetch(@RestQuery String folder, @RestQuery @Nullable String ssh) {
        return act(folder, ssh, (git, status) -> Remotes.fetch(git, status.head()));
    }

    @POST
    @Path("/pull-request")
    @Operation(hidden = true)
    public PullRequest pullRequest(NewPullRequest request, @RestQuery String folder, @RestQuery @Nullable String ssh) {
        return act(folder, ssh, (git, status) -> PullRequests.open(git, status.head(), request));
    }

    private Git git(String folder, @Nullable String ssh) {
        return Git.in(targets.of(ssh), folder);
    }

    /** One at a time in a working tree, so that a double click or a second tab does nothing twice. */
    private <T> T act(String folder, @Nullable String ssh, BiFunction<Git, Status, T> action) {
        Git git = git(folder, ssh);
        WorkingTree tree = new WorkingTree(ssh, git.text("rev-parse", "--show-toplevel"));
        if (!busy.add(tree)) {
            throw Problem.conflict("git_busy", "Another commit, push or fetch is under way here. Wait until it ends.");
        }
        try {
            return action.apply(git, Status.read(git));
        } finally {
            busy.remove(tree);
        }
    }
}
