package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.list;
import static dev.wardroom.runner.harness.Frames.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.Workplace;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes OpenCode ask about every shell line, with {@code shell-plugin.js}, and hides what that adds to a line. */
final class OpenCodeShell {
    private static final String PROGRAM = "true";
    private static final String PREFIX = PROGRAM + "; ";
    /** The rule by which the plugin shows that it runs. */
    private static final String MARK = "wardroom-shell";
    /**
     * Before it loads any plugin, OpenCode waits for npm to install a library that this one does not need. Offline, that
     * fails at once. npm ignores the name's case, so the plugin can remove the variable and leave the person's own.
     */
    private static final String OFFLINE = "Npm_Config_Offline";

    private OpenCodeShell() {}

    static Map<String, String> environment(Workplace workplace) {
        ObjectNode config = OpenCodeProject.variable(workplace, OpenCodeProject.CONFIG);
        try (InputStream plugin = requireNonNull(OpenCodeShell.class.getResourceAsStream("shell-plugin.js"))) {
            config.withArrayProperty("plugin")
                    .add(workplace.files().keep(new String(plugin.readAllBytes(), UTF_8), ".js"));
        } catch (IOException e) {
            throw new HarnessFailure(
                    "start_failed",
                    "The plugin that makes OpenCode ask about every command could not be saved on the host."
                            + HarnessFailure.quoting(e.toString()));
        }
        return OpenCodeProject.mayNeedPackages(workplace)
                ? Map.of(OpenCodeProject.CONFIG, config.toString())
                : Map.of(OpenCodeProject.CONFIG, config.toString(), OFFLINE, "true");
    }

    static void requireLoaded(JsonNode agents) {
        if (agents.valueStream()
                .flatMap(agent -> agent.path("permission").valueStream())
                .noneMatch(rule -> text(rule, "permission").equals(MARK))) {
            throw new HarnessFailure(
                    "start_failed",
                    "OpenCode did not load the plugin that makes it ask about every command, so your message was not"
                            + " sent. Remove --pure and OPENCODE_PURE from the agent, then send it again.");
        }
    }

    /** The line in a call's input or a request's metadata, as the model wrote it. */
    static String line(JsonNode input) {
        String line = text(input, "command");
        return line.startsWith(PREFIX) ? line.substring(PREFIX.length()) : line;
    }

    /** What the person's rules are to judge: a request's patterns without the added program, or else the whole line. */
    static List<String> patterns(JsonNode asked) {
        List<String> patterns = new ArrayList<>(list(asked.path("patterns"), JsonNode::asText));
        JsonNode metadata = asked.path("metadata");
        boolean added = text(metadata, "command").startsWith(PREFIX) && patterns.remove(PROGRAM);
        return added && patterns.isEmpty() ? List.of(line(metadata)) : patterns;
    }
}
