package dev.wardroom.standalone.backup;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Where a runner and its CLIs keep their files.
 *
 * @param variables those that tell a CLI where that is, unless its agent has its own
 */
record RunnerFolders(Path runnerHome, Map<String, String> variables) {
    Path of(Shelf shelf, Map<String, String> agentVariables) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(agentVariables);
        String home = all.get("HOME");
        return switch (shelf) {
            case ATTACHMENTS -> runnerHome.resolve("attachments");
            case CLAUDE -> Path.of(all.getOrDefault("CLAUDE_CONFIG_DIR", home + "/.claude"), "projects");
            case CODEX -> Path.of(all.getOrDefault("CODEX_HOME", home + "/.codex"), "sessions");
        };
    }
}
