package dev.wardroom.approval.audit;

import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.storage.Listing;
import dev.wardroom.platform.storage.Row;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Who decided what, with the exact arguments. An entry commits with the thing that it records. */
public final class AuditLog {
    private AuditLog() {}

    public static void add(
            Handle db,
            Actor actor,
            AuditAction action,
            UUID projectId,
            @Nullable UUID chatId,
            ApprovalRequest request,
            @Nullable String reason) {
        db.createUpdate("""
                        insert into audit (id, actor_id, actor, action, project_id, chat_id, request, reason)
                        values (gen_random_uuid(), :actorId::uuid, :actor, :action, :projectId, :chatId::uuid, :request::json, :reason)
                        """)
                .bind("actorId", actor.id())
                .bind("actor", actor.name())
                .bind("action", action)
                .bind("projectId", projectId)
                .bind("chatId", chatId)
                .bind("request", Json.write(request))
                .bind("reason", reason)
                .execute();
    }

    static Page<AuditEntry> list(Handle db, Caller caller, Paging paging) {
        return new Listing(db, caller, "audit").page(paging, (row, _) -> {
            ApprovalRequest request = Row.json(row, "request", ApprovalRequest.class);
            return new AuditEntry(
                    Row.uuid(row, "id"),
                    Row.instant(row, "at"),
                    row.getString("actor"),
                    AuditAction.valueOf(row.getString("action")),
                    Row.uuid(row, "project_id"),
                    Row.uuid(row, "chat_id"),
                    request.kind(),
                    request.title(),
                    request.arguments(),
                    request.proposal(),
                    row.getString("reason"));
        });
    }
}
