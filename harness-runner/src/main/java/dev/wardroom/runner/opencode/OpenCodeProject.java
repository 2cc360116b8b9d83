package dev.wardroom.runner.opencode;

import static dev.wardroom.runner.harness.Frames.object;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.HarnessFailure;
import dev.wardroom.runner.harness.ProjectFiles;
import dev.wardroom.runner.harness.ProjectSetup;
import dev.wardroom.runner.harness.Workplace;
import dev.wardroom.runner.process.HostFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files with which a project can make OpenCode run or redirect something. */
final class OpenCodeProject {
    /** The variable whose settings come after those of all files. */
    static final String CONFIG = "OPENCODE_CONFIG_CONTENT";
    /** The settings in a folder of the person's own. */
    static final List<String> OWN_FILES = List.of("opencode.json", "opencode.jsonc", "config.json");

    private static final List<String> FILES =
            List.of("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc");
    /** A list of the harmless, so that a key from a later release asks. */
    private static final Set<String> HARMLESS = Set.of(
            "$schema", "model", "small_model", "theme", "keybinds", "tui", "autoupdate", "compaction", "watcher");
    /** OpenCode puts a file's or a variable's content in their place before it parses, so they can stand for anything. */
    private static final Pattern SUBSTITUTION = Pattern.compile("\\{(env|file):");

    private static final Pattern PLUGIN = Pattern.compile(".*/\\.opencode/plugins?(/[^/]+)?", Pattern.DOTALL);

    private OpenCodeProject() {}

    static Optional<ProjectSetup> setup(HostFiles files, String folder, String home) {
        List<String> paths = new ArrayList<>(ProjectFiles.find(files, folder, home, FILES));
        paths.addAll(code(files, roots(files, folder, home)));
        return ProjectFiles.setup(files, paths, OpenCodeProject::parse, OpenCodeProject::isHarmless);
    }

    /** With its first prompt OpenCode imports a project's plugins, even if told to load neither those nor its settings. */
    static void refuseUnallowedPlugins(Workplace workplace) {
        HostFiles files = workplace.files();
        String home = workplace.environment().getOrDefault("HOME", "");
        Stream.concat(
                        code(files, roots(files, workplace.folder(), home)).stream()
                                .filter(PLUGIN.asMatchPredicate()),
                        ProjectFiles.find(files, workplace.folder(), home, FILES).stream()
                                .filter(path -> files.read(path)
                                        .map(OpenCodeProject::parse)
                                        .map(OpenCodeProject::mayNamePlugins)
                                        .orElse(true)))
                .findFirst()
                .ifPresent(path -> {
                    throw new HarnessFailure(
                            "project_plugins",
                            "OpenCode cannot be kept from running the plugins in " + path
                                    + ", so your message was not sent. Allow this project's settings, or remove the plugins, then send it again.");
                });
    }

    /** Whether the person or the project has plugins or tools, for which OpenCode installs packages as it starts. */
    static boolean mayNeedPackages(Workplace workplace) {
        HostFiles files = workplace.files();
        Map<String, String> variables = workplace.environment();
        String home = variables.getOrDefault("HOME", "");
        List<String> roots = Stream.of(
                        OpenCodeAdapter.configFolder(variables),
                        home + "/.opencode",
                        variables.get("OPENCODE_CONFIG_DIR"))
                .filter(root -> root != null && files.isFolder(root))
                .collect(toCollection(ArrayList::new));
        List<String> settings = new ArrayList<>();
        roots.forEach(root -> OWN_FILES.forEach(name -> settings.add(root + "/" + name)));
        Optional.ofNullable(variables.get("OPENCODE_CONFIG")).ifPresent(settings::add);
        if (workplace.projectSettings()) {
            roots.addAll(roots(files, workplace.folder(), home));
            settings.addAll(ProjectFiles.find(files, workplace.folder(), home, FILES));
        }
        return mayNamePlugins(variable(workplace, CONFIG))
                || settings.stream()
                        .flatMap(path -> files.read(path).stream())
                        .anyMatch(text -> mayNamePlugins(parse(text)))
                || !code(files, roots).isEmpty();
    }

    /** The settings in one of the agent's variables. */
    static ObjectNode variable(Workplace workplace, String name) {
        JsonNode settings = parse(workplace.environment().getOrDefault(name, ""));
        if (settings.isMissingNode()) {
            return object();
        }
        if (settings instanceof ObjectNode object) {
            return object;
        }
        throw new HarnessFailure(
                "start_failed", "The agent's " + name + " is not a JSON object. Correct it and try again.");
    }

    /** JSON with comments. Any other text stays text. */
    static JsonNode parse(String text) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .readTree(text.replaceFirst("^\uFEFF", ""));
        } catch (JsonProcessingException e) {
            return TextNode.valueOf(text);
        }
    }

    private static List<String> roots(HostFiles files, String folder, String home) {
        return ProjectFiles.find(files, folder, home, List.of(".opencode"));
    }

    /** Plugins, tools and what lies beside them. */
    private static List<String> code(HostFiles files, List<String> roots) {
        List<String> paths = new ArrayList<>();
        for (String root : roots) {
            try {
                for (String suffix : List.of(".js", ".ts")) {
                    files.filesBelow(root, suffix).forEach(file -> paths.add(file.path()));
                }
            } catch (IOException e) {
                // Stands for what could not be listed, as a file that cannot be read.
                paths.add(root + "/plugins");
            }
        }
        return paths.stream().sorted().toList();
    }

    private static boolean mayNamePlugins(JsonNode settings) {
        return settings.isTextual()
                || settings.propertyStream()
                        .anyMatch(entry -> entry.getKey().startsWith("plugin")
                                && !entry.getValue().isEmpty());
    }

    private static boolean isHarmless(JsonNode settings) {
        return (settings.isObject() || settings.isMissingNode())
                && !SUBSTITUTION.matcher(settings.toString()).find()
                && settings.propertyStream().allMatch(entry -> HARMLESS.contains(entry.getKey()));
    }
}
