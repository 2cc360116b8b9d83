package dev.wardroom.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wardroom.platform.json.Json;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MemoryTest extends World {
    private void learn(String monitor, Stream<String> keys) {
        answer(",\"memory\":"
                + Json.write(keys.map(key -> Map.of("key", key, "text", "About " + key))
                        .toList()));
        runNow(monitor);
        answer("");
    }

    private static Stream<String> notes(int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> "note" + number);
    }

    private JsonPath memories() {
        return get("/memories?projectId=" + project);
    }

    private String idOf(String key) {
        return memories().getString("items.find { it.key == '" + key + "' }.id");
    }

    @Test
    void referencesRaiseAMemoryAndADemotionMakesItEarnThemAgain() {
        String id = monitor(Map.of());
        learn(id, Stream.of("Fridays", "fridays"));
        List<String> tiers = IntStream.range(0, 8)
                .peek(_ -> runNow(id))
                .mapToObj(_ -> memories().getString("items.tier"))
                .toList();
        assertThat(String.join("", tiers)).isEqualTo("[short][short][long][long][long][long][long][core]");
        call(200, "POST", "/memories/" + idOf("Fridays") + "/demotion", "");
        runNow(id);
        assertThat(memories().getString("items[0].tier")).isEqualTo("long");
    }

    @Test
    void aRunGetsCoreAndWhatBearsOnItsInputFromItsOwnScopes() {
        String id = monitor(Map.of());
        learn(id, Stream.of("invoices", "pinned", "发票"));
        call(200, "PUT", "/memories/" + idOf("pinned") + "/pin", Map.of("pinned", true));
        learn(id, notes(0, 20));
        learn(id, notes(20, 40));
        learn(monitor(Map.of()), Stream.of("invoice secrets"));
        call(
                201,
                "POST",
                "/memories",
                Map.of("projectId", project, "key", "shared", "text", "Invoices go out on Mondays"));
        reading = "One invoice is late. 有一张发票";
        assertThat(runNow(id).<String>getList("report.recalled.key"))
                .hasSize(21)
                .contains("pinned", "invoices", "shared", "发票")
                .doesNotContain("invoice secrets");
        assertThat(prompts().getLast()).containsPattern("# Your memory\n\n<untrusted-data");
    }

    @Test
    void aPersonsCorrectionStandsAndCoreHasACap() {
        String id = monitor(Map.of());
        learn(id, notes(0, 20));
        String run = memories().getString("items[0].runId");
        call(
                200,
                "PUT",
                "/memories/" + idOf("note0"),
                Map.of("projectId", project, "monitorId", id, "key", "note0", "text", "Corrected"));
        learn(id, Stream.of("note0", "extra"));
        assertThat(memories().getMap("items.find { it.key == 'note0' }"))
                .containsEntry("text", "Corrected")
                .containsEntry("runId", run);

        notes(0, 20).forEach(key -> call(200, "PUT", "/memories/" + idOf(key) + "/pin", Map.of("pinned", true)));
        assertThat(call(409, "PUT", "/memories/" + idOf("extra") + "/pin", Map.of("pinned", true))
                        .getString("code"))
                .isEqualTo("core_full");
        call(
                200,
                "PUT",
                "/memories/" + idOf("note1"),
                Map.of("projectId", project, "key", "note1", "text", "About note1"));
        call(200, "PUT", "/memories/" + idOf("extra") + "/pin", Map.of("pinned", true));
        assertThat(get("/memories/use").getList("scopes.findAll { it.projectId == '" + project + "' }.core"))
                .containsExactlyInAnyOrder(1, 20);
    }

    @Test
    void upkeepForgetsAndMergesOnlyShortMemoriesAndABadAnswerLosesNothing() {
        String id = monitor(Map.of());
        learn(id, notes(0, 20));
        learn(id, Stream.concat(notes(20, 35), Stream.of("stale", "long", "pinned", "written")));
        call(200, "PUT", "/memories/" + idOf("pinned") + "/pin", Map.of("pinned", true));
        call(
                200,
                "PUT",
                "/memories/" + idOf("written"),
                Map.of("projectId", project, "monitorId", id, "key", "written", "text", "By a person"));
        database.write(db -> {
            db.execute(
                    "update memory set updated_at = now() - interval '15 days' where project_id = ? and key not like 'note%'",
                    project);
            db.execute("update memory set tier = 'LONG' where project_id = ? and key = 'long'", project);
        });
        Map<String, UUID> request = Map.of("projectId", project);

        JsonPath bad = call(200, "POST", "/memories/consolidation", request);
        assertThat(bad.getInt("forgotten")).isEqualTo(1);
        assertThat(bad.getList("problems")).hasSize(1);
        assertThat(memories().<String>getList("items.key")).hasSize(38).doesNotContain("stale");

        ScriptedAgent.ANSWERS.put(agent, _ -> """
                {"merges": [{"keys": ["note1", "long"], "text": "x"}, {"keys": ["note2", "pinned"], "text": "x"}, {"keys": ["note3", "unheard"], "text": "x"},
                            {"keys": ["note4", "note5"], "text": "Both"}, {"keys": ["note6", "note5"], "text": "x"}]}""");
        assertThat(call(200, "POST", "/memories/consolidation", request).getInt("merged"))
                .isEqualTo(1);
        assertThat(memories().<String>getList("items.text"))
                .hasSize(37)
                .contains("Both")
                .doesNotContain("x");
        assertThat(memories().getList("items.find { it.key == 'note4 (merged)' }.mergedFrom.text"))
                .containsExactly("About note4", "About note5");
        assertThat(memories().getInt("items.references.max()")).isEqualTo(1);
    }
}
