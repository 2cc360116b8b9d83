package dev.wardroom.standalone.backup;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Where a runner and its CLIs keep their files.
 *
 * @param variables those that tell a CLI where that is, unless its agent has its own
 * @param located turns a path as the runner sees it into the same place as seen from here
 */
record RunnerFolders(Path runnerState, Path runnerHome, Map<String, String> variables, UnaryOperator<String> located) {
    private static final String HOME_IN_IMAGE = "/home/wardroom/";

    /** Those of a runner in a container, whose volumes are mounted here at other paths. */
    static RunnerFolders mounted(Path runnerState, Path runnerHome, Path userHome) {
        return new RunnerFolders(runnerState, runnerHome, Map.of("HOME", userHome.toString()), path -> {
            String folder = path + "/";
            return folder.startsWith(HOME_IN_IMAGE) ? userHome + "/" + folder.substring(HOME_IN_IMAGE.length()) : path;
        });
    }

    /** Whether an agent's folder is on this runner. A path of the machine that a backup came from may mean nothing here. */
    boolean reaches(Path folder) {
        return folder.isAbsolute()
                && (folder.normalize().startsWith(requireNonNull(variables.get("HOME")))
                        || Files.isDirectory(requireNonNull(folder.getParent())));
    }

    Path of(Shelf shelf, Map<String, String> agentVariables) {
        Map<String, String> all = new HashMap<>(variables);
        agentVariables.forEach((name, value) -> all.put(name, located.apply(value)));
        String home = all.get("HOME");
        return switch (shelf) {
            case ATTACHMENTS -> runnerHome.resolve("attachments");
            case SSH -> runnerState.resolve("ssh");
            case CLAUDE -> Path.of(all.getOrDefault("CLAUDE_CONFIG_DIR", home + "/.claude"), "projects");
            case CODEX -> Path.of(all.getOrDefault("CODEX_HOME", home + "/.codex"), "sessions");
            case OPENCODE ->
                Path.of(all.getOrDefault("XDG_DATA_HOME", home + "/.local/share"), "opencode", "wardroom-restored");
        };
    }
}
