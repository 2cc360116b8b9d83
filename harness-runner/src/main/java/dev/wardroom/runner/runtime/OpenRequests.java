package dev.wardroom.runner.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.approval.ApprovalArguments;
import dev.wardroom.contracts.approval.ApprovalRequest;
import dev.wardroom.contracts.worktree.Worktree;
import dev.wardroom.platform.json.Json;
import dev.wardroom.platform.secret.Sha256;
import dev.wardroom.runner.harness.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests of one runtime that wait for a person. */
final class OpenRequests {
    /** No one can review more, and it must fit in a record. */
    private static final int MAX_BYTES = 1024 * 1024;

    private static final ObjectWriter CANONICAL = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private final Presenter presenter;
    private final Turns turns;
    private final @Nullable Worktree worktree;
    private final Map<UUID, Request> requests = new LinkedHashMap<>();

    OpenRequests(Presenter presenter, Turns turns, @Nullable Worktree worktree) {
        this.worktree = worktree;
        this.presenter = presenter;
        this.turns = turns;
    }

    /** @return false if it is too large to be shown whole */
    boolean open(Request request) {
        ApprovalArguments arguments = presenter.arguments(request.arguments());
        if (Json.bytes(arguments).length > MAX_BYTES) {
            return false;
        }
        UUID id = UUID.randomUUID();
        requests.put(id, request);
        String fingerprint = request.act() == null ? null : fingerprint(asInSource(request.act()));
        turns.requestOpened(
                new ApprovalRequest(id, request.kind(), presenter.title(request.title()), arguments, fingerprint));
        return true;
    }

    /** Only the first answer finds the request. */
    @Nullable
    Request answered(UUID id) {
        Request request = requests.remove(id);
        if (request != null) {
            turns.requestClosed(id, true);
        }
        return request;
    }

    void withdraw(Predicate<Request> which) {
        requests.forEach((id, request) -> {
            if (which.test(request)) {
                turns.requestClosed(id, false);
            }
        });
        requests.values().removeIf(which);
    }

    boolean isEmpty() {
        return requests.isEmpty();
    }

    /**
     * One rule serves a project's folder and its worktrees: a command's working folder and the names of settings files
     * count as the same in each. A path within a command or an edit is part of what is done, and stays.
     */
    private JsonNode asInSource(JsonNode act) {
        if (worktree == null || !act.isObject()) {
            return act;
        }
        ObjectNode copy = act.deepCopy();
        if (act.has("command") && act.path("folder").isTextual()) {
            copy.put("folder", inSource(worktree, act.path("folder").asText()));
        }
        if (act.has("projectSettings")) {
            ObjectNode files = copy.putObject("projectSettings");
            for (Map.Entry<String, JsonNode> file : act.path("projectSettings").properties()) {
                String name = inSource(worktree, file.getKey());
                files.set(act.path("projectSettings").has(name) ? file.getKey() : name, file.getValue());
            }
        }
        return copy;
    }

    private static String inSource(Worktree worktree, String path) {
        return (path + "/").startsWith(worktree.path() + "/") && !path.contains("/..")
                ? worktree.source() + path.substring(worktree.path().length())
                : path;
    }

    private static String fingerprint(JsonNode act) {
        try {
            return Sha256.hex(CANONICAL.writeValueAsString(act));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
