package dev.wardroom.approval.queue;

import dev.wardroom.approval.storage.ApprovalDatabase;
import dev.wardroom.contracts.approval.ApprovalStatus;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Identity;
import dev.wardroom.platform.problem.Require;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/internal/approval/approvals")
@RunOnVirtualThread
public class ApprovalResource {
    private final Identity identity;
    private final ApprovalDatabase database;
    private final Approvals approvals;

    ApprovalResource(Identity identity, ApprovalDatabase database, Approvals approvals) {
        this.identity = identity;
        this.database = database;
        this.approvals = approvals;
    }

    @GET
    public Page<Approval> listApprovals(@RestQuery @Nullable String status, @BeanParam Paging paging) {
        ApprovalStatus wanted = Require.parameter(status, "status", ApprovalStatus.class);
        return database.read(db -> ApprovalStore.list(db, identity.caller(), wanted, paging));
    }

    @POST
    @Path("{id}/decision")
    public Approval decideApproval(UUID id, DecisionRequest request) {
        return approvals.decide(identity.caller(), id, request);
    }
}
