package dev.wardroom.approval.rule;

import static java.util.Objects.requireNonNull;

import dev.wardroom.approval.audit.Actor;
import dev.wardroom.approval.audit.AuditAction;
import dev.wardroom.approval.audit.AuditLog;
import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.platform.http.Page;
import dev.wardroom.platform.http.Paging;
import dev.wardroom.platform.identity.Caller;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.storage.Listing;
import dev.wardroom.platform.storage.Row;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

public final class RuleStore {
    private record Revoked(UUID projectId, ApprovalRequest request) {}

    private RuleStore() {}

    /** Who made the rule that covers this request, if one does. A revocation waits until the answer is committed. */
    public static Optional<Actor> covering(Handle db, UUID projectId, ApprovalRequest request) {
        if (request.fingerprint() == null) {
            return Optional.empty();
        }
        return db.select(
                        "select creator_id, creator from rule where project_id = ? and fingerprint = ? for share",
                        projectId,
                        request.fingerprint())
                .map((row, _) -> new Actor(Row.uuid(row, "creator_id"), row.getString("creator")))
                .findOne();
    }

    public static void add(Handle db, Caller creator, UUID projectId, ApprovalRequest request) {
        int added = db.execute(
                """
                insert into rule (id, project_id, fingerprint, request, creator_id, creator)
                values (gen_random_uuid(), ?, ?, ?::json, ?, ?) on conflict do nothing
                """,
                projectId,
                requireNonNull(request.fingerprint()),
                Json.write(request),
                creator.id(),
                creator.name());
        if (added == 1) {
            AuditLog.add(db, Actor.of(creator), AuditAction.RULE_CREATED, projectId, null, request, null);
        }
    }

    static void revoke(Handle db, Caller caller, UUID id) {
        Revoked rule = db.createQuery("delete from rule where id = :id and " + Caller.SEES_PROJECT + " returning *")
                .bindMap(caller.bindings())
                .bind("id", id)
                .map((row, _) ->
                        new Revoked(Row.uuid(row, "project_id"), Row.json(row, "request", ApprovalRequest.class)))
                .findOne()
                .orElseThrow(() -> Problem.notFound("rule"));
        AuditLog.add(db, Actor.of(caller), AuditAction.RULE_REVOKED, rule.projectId(), null, rule.request(), null);
    }

    public static void forgetProject(Handle db, UUID projectId) {
        db.execute("delete from rule where project_id = ?", projectId);
    }

    static Page<Rule> list(Handle db, Caller caller, Paging paging) {
        return new Listing(db, caller, "rule").page(paging, (row, _) -> {
            ApprovalRequest request = Row.json(row, "request", ApprovalRequest.class);
            return new Rule(
                    Row.uuid(row, "id"),
                    Row.uuid(row, "project_id"),
                    request.kind(),
                    request.title(),
                    request.arguments(),
                    row.getString("creator"),
                    Row.instant(row, "created_at"));
        });
    }
}
