package dev.wardroom.standalone.demo;

import dev.wardroom.platform.json.Json;
import dev.wardroom.session.agent.Agent;
import dev.wardroom.session.project.Project;
import dev.wardroom.standalone.client.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The demo's one monitor, which watches a file of the sample. It has no history: all that it shows, it has done. */
record DemoMonitor(String name, String instruction) {
    private static final int DAY_SECONDS = 86_400;

    private record NewIntegration(String kind, String name, Map<String, String> settings) {}

    private record Created(UUID id) {}

    private record Schedule(int everySeconds) {}

    private record Grant(UUID integrationId, String capability) {}

    private record NewMonitor(
            String name,
            UUID projectId,
            UUID agentId,
            String instruction,
            List<UUID> sources,
            Schedule schedule,
            List<Grant> grants) {}

    static DemoMonitor in(Path files) {
        try {
            return Json.read(Files.readAllBytes(files.resolve("monitor.json")), DemoMonitor.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @param app the origin of what serves the file, and takes the webhook's posts */
    void add(Api api, Project project, Agent agent, String app) {
        Map<String, String> settings = Map.of("url", app + "/source", "webhookUrl", app + "/webhook");
        UUID source = api.post("/integrations", new NewIntegration("http", "bill.mjs (demo)", settings), Created.class)
                .id();
        api.send(
                "POST",
                "/monitors",
                new NewMonitor(
                        name,
                        project.id(),
                        agent.id(),
                        instruction,
                        List.of(source),
                        new Schedule(DAY_SECONDS),
                        List.of(new Grant(source, "custom.post_webhook"))));
    }
}
