package dev.wardroom.runner.worktree;

import dev.wardroom.contracts.Service;
import dev.wardroom.contracts.worktree.Worktree;
import dev.wardroom.contracts.worktree.WorktreeState;
import dev.wardroom.contracts.worktree.WorktreeState.Hold;
import dev.wardroom.contracts.worktree.WorktreeState.HoldKind;
import dev.wardroom.contracts.worktree.WorktreeWish;
import dev.wardroom.platform.identity.CalledBy;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.runner.host.Targets;
import dev.wardroom.runner.terminal.Terminals;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/runner/worktrees")
@CalledBy(Service.SESSION)
@RunOnVirtualThread
public class WorktreeResource {
    private static final Hold TERMINAL = new Hold(HoldKind.IN_USE, "A terminal is open in it.");

    private final Targets targets;
    private final Terminals terminals;

    WorktreeResource(Targets targets, Terminals terminals) {
        this.terminals = terminals;
        this.targets = targets;
    }

    @POST
    @Path("plan")
    @Operation(hidden = true)
    public Worktree planTree(@RestQuery @Nullable String ssh, WorktreeWish wish) {
        return on(ssh).plan(wish);
    }

    @POST
    @Path("add")
    @Operation(hidden = true)
    public Worktree addTree(@RestQuery @Nullable String ssh, Worktree worktree) {
        on(ssh).add(worktree);
        return worktree;
    }

    @POST
    @Path("inspect")
    @Operation(hidden = true)
    public WorktreeState inspectTree(@RestQuery @Nullable String ssh, Worktree worktree) {
        return on(ssh).inspect(worktree).after(terminals.anyIn(worktree.path()) ? List.of(TERMINAL) : List.of());
    }

    @POST
    @Path("remove")
    @Operation(hidden = true)
    public WorktreeState removeTree(@RestQuery @Nullable String ssh, @RestQuery boolean keepBranch, Worktree worktree) {
        if (terminals.anyIn(worktree.path())) {
            throw Problem.conflict("worktree_held", TERMINAL.text() + " Nothing was removed.");
        }
        return on(ssh).remove(worktree, keepBranch);
    }

    private Worktrees on(@Nullable String ssh) {
        return new Worktrees(targets.of(ssh));
    }
}
