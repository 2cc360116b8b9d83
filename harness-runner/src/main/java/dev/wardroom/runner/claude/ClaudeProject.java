package dev.wardroom.runner.claude;

import static dev.wardroom.runner.harness.Frames.object;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.Frames;
import dev.wardroom.runner.harness.ProjectSetup;
import dev.wardroom.runner.process.HostFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files with which a project can make Claude Code run or redirect something. */
final class ClaudeProject {
    private static final List<String> FILES =
            List.of(".mcp.json", ".claude/settings.json", ".claude/settings.local.json");
    /** A list of the harmless, so that a key from a later release asks. */
    private static final Set<String> HARMLESS = Set.of(
            "$schema",
            "model",
            "effortLevel",
            "alwaysThinkingEnabled",
            "language",
            "outputStyle",
            "attribution",
            "includeCoAuthoredBy",
            "includeGitInstructions",
            "respectGitignore",
            "spinnerTipsEnabled",
            "disabledMcpjsonServers");
    /** The chat's mode overrides the default one. */
    private static final Set<String> HARMLESS_PERMISSIONS =
            Set.of("ask", "deny", "defaultMode", "disableBypassPermissionsMode");

    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(key|token|secret|password|authorization)");
    /** Even escaped, this many characters fit on a card. */
    private static final int MAX_SHOWN = 128 * 1024;

    private ClaudeProject() {}

    /** The CLI also looks in the folders above its own. What is in the home folder is the person's own. */
    static Optional<ProjectSetup> setup(HostFiles files, String folder, String home) {
        List<String> paths = Stream.iterate(Path.of(folder), Objects::nonNull, Path::getParent)
                .takeWhile(place -> !place.equals(Path.of(home)))
                .flatMap(place -> FILES.stream().map(name -> place.resolve(name).toString()))
                .filter(files::mayExist)
                .toList();
        ObjectNode content = object();
        ObjectNode shown = object();
        for (String path : paths) {
            String text = files.read(path).orElse(null);
            if (text == null) {
                content.putNull(path);
                continue;
            }
            JsonNode settings = parse(text);
            if (!isHarmless(settings)) {
                content.put(path, text);
                shown.set(path, withoutSecrets(settings));
            }
        }
        if (content.isEmpty()) {
            return Optional.empty();
        }
        String readable = Frames.pretty(shown);
        boolean whole = shown.size() == content.size() && readable.length() <= MAX_SHOWN;
        return Optional.of(new ProjectSetup(content, whole ? readable : null));
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text.replaceFirst("^\uFEFF", ""));
        } catch (JsonProcessingException e) {
            return TextNode.valueOf(text);
        }
    }

    private static boolean isHarmless(JsonNode settings) {
        return (settings.isObject() || settings.isMissingNode())
                && settings.propertyStream()
                        .allMatch(entry -> entry.getKey().equals("permissions")
                                ? grantsNothing(entry.getValue())
                                : HARMLESS.contains(entry.getKey()));
    }

    private static boolean grantsNothing(JsonNode permissions) {
        return permissions
                .propertyStream()
                .allMatch(entry -> entry.getKey().equals("allow")
                        ? entry.getValue().valueStream().map(JsonNode::asText).allMatch(ClaudeSettings::isOverridden)
                        : HARMLESS_PERMISSIONS.contains(entry.getKey()));
    }

    /** Only in place: a value that was hidden wherever it occurs could hide a command. */
    private static JsonNode withoutSecrets(JsonNode settings) {
        for (String holder : List.of("env", "headers")) {
            for (JsonNode values : settings.findValues(holder)) {
                values.propertyStream()
                        .filter(entry -> entry.getValue().isTextual()
                                && SECRET_NAME.matcher(entry.getKey()).matches())
                        .forEach(entry -> entry.setValue(TextNode.valueOf("[redacted]")));
            }
        }
        return settings;
    }
}
