package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.object;
import static dev.wardroom.runner.harness.Frames.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wardroom.contracts.chat.Item;
import dev.wardroom.contracts.chat.ItemKind;
import dev.wardroom.contracts.chat.ItemStatus;
import dev.wardroom.contracts.host.NativeSession;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.HarnessEvent;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Replies;
import dev.wardroom.runner.harness.Workplace;
import dev.wardroom.runner.process.Finished;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The sessions in OpenCode's database. */
final class OpenCodeSessions {
    private static final int MAX_TITLE = 60;
    private static final int MAX_LISTED = 200;

    private final OpenCodeServer server;
    private final Workplace workplace;
    private final JsonNode rules;

    OpenCodeSessions(OpenCodeServer server, Workplace workplace) {
        this.server = server;
        this.workplace = workplace;
        rules = Json.MAPPER.valueToTree(OpenCodeRules.ofSession(workplace.toolless()));
    }

    static String path(String id) {
        return "/session/" + OpenCodeServer.encoded(id);
    }

    /** With a title, since OpenCode would pay a model to think of one. */
    String create(String firstMessage) throws InterruptedException {
        String line = firstMessage.strip().lines().findFirst().orElse("Wardroom chat");
        // Cut between words, since half of a secret would not be redacted.
        String title =
                line.length() <= MAX_TITLE ? line : line.substring(0, line.lastIndexOf(' ', MAX_TITLE) + 1) + "…";
        return text(
                server.call("POST", "/session", object("title", title, "permission", rules))
                        .orElseThrow(),
                "id");
    }

    /** @return the session to carry on in, with Wardroom's rules as its last */
    String resume(String id) throws InterruptedException {
        JsonNode session = find(id);
        if (workplace.fork()) {
            session = server.call("POST", path(id) + "/fork", object()).orElseThrow(OpenCodeSessions::failed);
        }
        // It would run in the folder that it was begun in. An import without messages only moves it to this one.
        if (!text(session, "directory").equals(folder())) {
            try {
                load(workplace
                        .files()
                        .keep(object("info", session, "messages", List.of()).toString()));
            } catch (IOException e) {
                throw failed(e.toString());
            }
        }
        List<JsonNode> present = list(session.path("permission"), rule -> rule);
        List<JsonNode> last = present.subList(Math.max(0, present.size() - rules.size()), present.size());
        if (!last.equals(list(rules, rule -> rule))) {
            server.call("PATCH", path(text(session, "id")), object("permission", rules))
                    .orElseThrow();
        }
        return text(session, "id");
    }

    List<NativeSession> inFolder() throws InterruptedException {
        return list(
                server.get(
                        "/session?roots=true&limit=" + MAX_LISTED + "&directory=" + OpenCodeServer.encoded(folder())),
                session -> new NativeSession(
                        text(session, "id"),
                        text(session, "title"),
                        Instant.ofEpochMilli(
                                session.path("time").path("updated").asLong())));
    }

    List<Item> history(String id) throws InterruptedException {
        List<Item> history = new ArrayList<>();
        for (JsonNode message : server.call("GET", path(id) + "/message", null).orElseThrow(OpenCodeSessions::failed)) {
            JsonNode info = message.path("info");
            Instant created =
                    Instant.ofEpochMilli(info.path("time").path("created").asLong());
            Consumer<Item> add = item ->
                    history.add((item.status() == ItemStatus.RUNNING ? item.withStatus(ItemStatus.INTERRUPTED) : item)
                            .withCreatedAt(created));
            if (text(info, "role").equals("user")) {
                typed(message).ifPresent(add);
            } else if (!info.path("summary").asBoolean()) {
                said(message, add);
            }
        }
        return history;
    }

    private static Optional<Item> typed(JsonNode message) {
        String typed = message.path("parts")
                .valueStream()
                .filter(part -> text(part, "type").equals("text")
                        && !part.path("synthetic").asBoolean())
                .map(part -> text(part, "text"))
                .collect(Collectors.joining("\n\n"));
        Item item = Item.of(text(message.path("info"), "id"), ItemKind.USER, ItemStatus.COMPLETED);
        return typed.isBlank() ? Optional.empty() : Optional.of(item.withText(typed));
    }

    private static void said(JsonNode message, Consumer<Item> add) {
        OpenCodeItems items = new OpenCodeItems(event -> {
            if (event instanceof HarnessEvent.ItemChanged(Item item)) {
                add.accept(item);
            }
        });
        for (JsonNode part : message.path("parts")) {
            if (text(part, "type").equals("tool")) {
                items.tool(part);
            } else if (!text(part, "text").isBlank()) {
                items.words(part, false);
            }
        }
    }

    /** A restore cannot write to the database, so it leaves each session beside it, for OpenCode to import. */
    private JsonNode find(String id) throws InterruptedException {
        Replies.Reply reply = server.call("GET", path(id), null);
        String restored = OpenCodeAdapter.dataFolder(workplace.environment()) + "/wardroom-restored/"
                + OpenCodeServer.encoded(id) + ".json";
        if (reply.errorCode() != 404 || !workplace.files().mayExist(restored)) {
            return reply.orElseThrow(OpenCodeSessions::failed);
        }
        try {
            load(restored);
        } catch (IOException e) {
            // Half of a session must not pass for the whole of it next time.
            server.call("DELETE", path(id), null);
            throw failed(e.toString());
        }
        return server.call("GET", path(id), null).orElseThrow(OpenCodeSessions::failed);
    }

    private void load(String file) throws IOException {
        Finished run = workplace.cli().run(List.of("import", file));
        if (!run.succeeded()) {
            throw new IOException(run.complaint());
        }
    }

    /** As OpenCode spells it, with links resolved. */
    private String folder() throws InterruptedException {
        return text(server.get("/path"), "directory");
    }

    private static HarnessFailure failed(String said) {
        return HarnessFailure.resumeFailed(OpenCodeAdapter.NAME, said);
    }
}
