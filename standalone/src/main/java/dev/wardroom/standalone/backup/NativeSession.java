package dev.wardroom.standalone.backup;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.wardroom.contracts.host.HarnessKind;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.secret.Vault;
import dev.wardroom.platform.storage.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * What a chat's agent remembers.
 *
 * @param agentVariables they may give its CLI a folder of its own
 */
record NativeSession(String id, HarnessKind harness, Map<String, String> agentVariables) {
    /** But for those on SSH hosts, which stay on their machines. */
    static List<NativeSession> all(Handle db, Vault vault) {
        new ServiceSchema(db, "session").enter();
        return db.select("""
                        select progress ->> 'nativeSessionId' as session, agent_id, harness, sealed_env
                        from chat join agent on agent.id = agent_id join host on host.id = host_id
                        where progress ->> 'nativeSessionId' is not null and destination is null
                        """)
                .map((chat, _) -> new NativeSession(
                        chat.getString("session"),
                        HarnessKind.valueOf(chat.getString("harness")),
                        variables(chat, vault)))
                .list();
    }

    /** Variables that no longer open must not stand in the way of a backup or a restore. */
    private static Map<String, String> variables(ResultSet chat, Vault vault) throws SQLException {
        try {
            return Json.read(
                    vault.open(chat.getBytes("sealed_env"), Row.uuid(chat, "agent_id")), new TypeReference<>() {});
        } catch (Problem e) {
            return Map.of();
        }
    }

    Optional<Shelf> shelf() {
        return switch (harness) {
            case CLAUDE -> Optional.of(Shelf.CLAUDE);
            case CODEX -> Optional.of(Shelf.CODEX);
            case OPENCODE -> Optional.of(Shelf.OPENCODE);
            case HERMES, ACP -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return "NativeSession[" + id + "]";
    }
}
