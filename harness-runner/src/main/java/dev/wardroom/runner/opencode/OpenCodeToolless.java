package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Prompt;
import dev.wardroom.runner.harness.Workplace;
import dev.wardroom.runner.process.Finished;
import dev.wardroom.runner.process.HostFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How OpenCode is started so that it can only answer. The session's own rule then takes every tool away. */
final class OpenCodeToolless {
    static final String AGENT = "wardroom-toolless";

    private OpenCodeToolless() {}

    /** One of the runner's own, since no switch keeps OpenCode from importing the plugins of the folder it runs in. */
    static String folder(HostFiles files) {
        try {
            return String.valueOf(Path.of(files.keep("")).getParent());
        } catch (IOException e) {
            throw HarnessFailure.toolsStayOn(OpenCodeAdapter.NAME, e.toString());
        }
    }

    static Map<String, String> environment(Workplace workplace) {
        ObjectNode config = OpenCodeProject.variable(workplace, OpenCodeProject.CONFIG)
                .put("share", "disabled")
                .put("snapshot", false);
        config.withObjectProperty("agent")
                .set(
                        AGENT,
                        object(
                                "mode",
                                "primary",
                                "prompt",
                                Prompt.TOOLLESS_SYSTEM,
                                "permission",
                                object("**", "deny")));
        // A server is started even if none of its tools is offered, and can be turned off only by name.
        servers(workplace)
                .fieldNames()
                .forEachRemaining(name -> config.withObjectProperty("mcp")
                        .withObjectProperty(name)
                        .put("enabled", false));
        return Map.of(
                OpenCodeProject.CONFIG,
                config.toString(),
                "OPENCODE_PURE",
                "1",
                "OPENCODE_DISABLE_CLAUDE_CODE",
                "1",
                "OPENCODE_DISABLE_EXTERNAL_SKILLS",
                "1");
    }

    private static JsonNode servers(Workplace workplace) {
        try {
            Finished run = workplace.cli().run(List.of("debug", "config", "--pure"));
            JsonNode config = OpenCodeProject.parse(run.output());
            if (!run.succeeded() || !config.isObject()) {
                // What it says may quote the configuration, keys included.
                throw HarnessFailure.toolsStayOn(
                        OpenCodeAdapter.NAME, "`opencode debug config` failed. Run it on the host to see why.");
            }
            return config.path("mcp");
        } catch (IOException e) {
            throw HarnessFailure.toolsStayOn(OpenCodeAdapter.NAME, e.toString());
        }
    }
}
