package dev.wardroom.approval.audit;

import dev.wardroom.approval.storage.ApprovalDatabase;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Identity;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/internal/approval/audit")
@RunOnVirtualThread
public class AuditResource {
    private final Identity identity;
    private final ApprovalDatabase database;

    AuditResource(Identity identity, ApprovalDatabase database) {
        this.identity = identity;
        this.database = database;
    }

    @GET
    public Page<AuditEntry> listAudit(@BeanParam Paging paging) {
        return database.read(db -> AuditLog.list(db, identity.caller(), paging));
    }
}
