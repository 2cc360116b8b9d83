package dev.wardroom.runner.codex;

import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.optionalLong;
import static dev.wardroom.runner.harness.Frames.optionalText;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.host.NativeSession;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.JsonRpc;
import dev.wardroom.runner.harness.Recollection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Codex's stored threads, as its app server gives them. */
final class CodexArchive {
    private static final int PAGE = 100;

    private CodexArchive() {}

    /** By default the list has only the current provider's threads, and none of `codex exec`. */
    static List<NativeSession> sessions(JsonRpc rpc, String folder) throws InterruptedException {
        List<NativeSession> sessions = new ArrayList<>();
        ObjectNode query = object(
                "cwd",
                folder,
                "sortKey",
                "updated_at",
                "modelProviders",
                List.of(),
                "sourceKinds",
                List.of("cli", "vscode", "exec"));
        forEach(rpc, "thread/list", query, thread -> {
            String title = optionalText(thread, "name", "preview");
            if (title != null) {
                sessions.add(new NativeSession(text(thread, "id"), title, timeOf(thread, "updatedAt")));
            }
        });
        return sessions;
    }

    static List<Item> history(JsonRpc rpc, String threadId) throws InterruptedException {
        Recollection history = new Recollection();
        CodexItems items = new CodexItems(history);
        ObjectNode query = object("threadId", threadId, "sortDirection", "asc", "itemsView", "full");
        forEach(rpc, "thread/turns/list", query, turn -> {
            history.at(timeOf(turn, "startedAt"));
            for (JsonNode item : turn.path("items")) {
                if (text(item, "type").equals("userMessage")) {
                    history.said(text(item, "id"), Frames.contentText(item.path("content")));
                } else {
                    items.update(item, true, null);
                }
            }
        });
        return history.items();
    }

    private static @Nullable Instant timeOf(JsonNode node, String field) {
        Long seconds = optionalLong(node, field);
        return seconds == null ? null : Instant.ofEpochSecond(seconds);
    }

    private static void forEach(JsonRpc rpc, String method, ObjectNode query, Consumer<JsonNode> entries)
            throws InterruptedException {
        String cursor = null;
        do {
            JsonNode page = rpc.call(method, query.deepCopy().put("limit", PAGE).put("cursor", cursor))
                    .orElseThrow();
            page.path("data").forEach(entries);
            cursor = optionalText(page, "nextCursor");
        } while (cursor != null);
    }
}
