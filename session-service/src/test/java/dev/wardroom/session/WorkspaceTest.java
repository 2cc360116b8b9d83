package dev.wardroom.session;

import static dev.wardroom.session.World.api;
import static dev.wardroom.session.World.as;
import static dev.wardroom.session.World.assertProblem;
import static dev.wardroom.session.World.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.platform.identity.Caller;
import dev.wardroom.session.storage.SessionDatabase;
import dev.wardroom.session.workspace.Workspace;
import dev.wardroom.testkit.Tokens;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WorkspaceTest extends ServiceTest {
    @Inject
    SessionDatabase database;

    private static Response create(Caller caller, UUID projectId) {
        return as(caller)
                .body(Map.of("id", projectId, "projectId", projectId, "name", " Main "))
                .post("/workspaces");
    }

    private static Response save(Caller caller, Workspace from, Object layout) {
        return as(caller)
                .body(Map.of("revision", from.revision(), "layout", layout))
                .put("/workspaces/" + from.id() + "/layout");
    }

    private static Object pane(String id, int tabs) {
        var chats = IntStream.range(0, tabs).mapToObj(_ -> Map.of("kind", "chat", "id", UUID.randomUUID()));
        return Map.of("id", id, "size", 0.5, "tabs", chats.toList());
    }

    private static Object split(String id, Object... parts) {
        return Map.of("id", id, "size", 1, "parts", List.of(parts));
    }

    private static List<String> namesOf(Caller caller) {
        return as(caller).get("/workspaces").jsonPath().getList("items.name");
    }

    @Test
    void aWorkspaceIsOnePersonsAndASaveFromAnOldRevisionIsRefused() {
        UUID project = world.chat().projectId;
        var member = Tokens.memberOf(project);
        var empty = read(create(member, project), 201, Workspace.class);
        var saved = read(save(member, empty, split("both", pane("a", 2), pane("b", 0))), 200, Workspace.class);
        assertProblem(save(member, empty, pane("a", 1)), 409, "changed elsewhere");
        assertThat(read(create(member, project), 201, Workspace.class)).isEqualTo(saved);

        assertProblem(save(Tokens.OWNER, saved, pane("a", 1)), 404, "workspace");
        assertProblem(api().body(Map.of("name", "Mine")).patch("/workspaces/" + project), 404, "workspace");
        assertProblem(api().delete("/workspaces/" + project), 404, "workspace");
        assertProblem(create(member, world.chat().projectId), 404, "project");
        assertThat(namesOf(new Caller(member.id(), member.name(), member.role(), Set.of())))
                .isEmpty();
        assertThat(namesOf(member)).containsExactly("Main");

        api().delete("/projects/" + project).then().statusCode(204);
        assertThat(namesOf(member)).isEmpty();
    }

    @Test
    void aBadLayoutIsRefusedAndOneThatCannotBeReadOpensEmpty() {
        UUID project = world.chat().projectId;
        var member = Tokens.memberOf(project);
        var empty = read(create(member, project), 201, Workspace.class);
        var tab = Map.of("kind", "run", "id", project);
        Map.of(
                        "200 tabs", split("s", pane("a", 101), pane("b", 100)),
                        "more than 24",
                                split(
                                        "s",
                                        IntStream.range(0, 25)
                                                .mapToObj(n -> pane("p" + n, 0))
                                                .toArray()),
                        "id of its own", split("s", pane("a", 0), pane("a", 0)),
                        "two parts", split("s", pane("a", 0)),
                        "size must", Map.of("id", "a", "size", 0),
                        "only one tab", Map.of("id", "a", "size", 1, "tabs", List.of(tab, tab)))
                .forEach((why, layout) -> assertProblem(save(member, empty, layout), 400, why));

        database.write(db -> db.execute("update workspace set layout = '{\"id\": []}' where id = ?", project));
        assertThat(read(create(member, project), 201, Workspace.class)).isEqualTo(empty);
        assertThat(read(save(member, empty, pane("a", 3)), 200, Workspace.class)
                        .layout()
                        .tabs())
                .hasSize(3);
    }
}
