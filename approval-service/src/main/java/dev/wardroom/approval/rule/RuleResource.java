package dev.wardroom.approval.rule;

import dev.wardroom.approval.storage.ApprovalDatabase;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Identity;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path("/internal/approval/rules")
@RunOnVirtualThread
public class RuleResource {
    private final Identity identity;
    private final ApprovalDatabase database;

    RuleResource(Identity identity, ApprovalDatabase database) {
        this.identity = identity;
        this.database = database;
    }

    @GET
    public Page<Rule> listRules(@BeanParam Paging paging) {
        return database.read(db -> RuleStore.list(db, identity.caller(), paging));
    }

    @DELETE
    @Path("{id}")
    public void revokeRule(UUID id) {
        database.write(db -> RuleStore.revoke(db, identity.caller(), id));
    }
}
