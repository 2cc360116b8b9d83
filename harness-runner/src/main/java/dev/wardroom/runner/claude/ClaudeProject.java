package dev.wardroom.runner.claude;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wardroom.platform.json.Json;
import dev.wardroom.runner.harness.ProjectFiles;
import dev.wardroom.runner.harness.ProjectSetup;
import dev.wardroom.runner.process.HostFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files with which a project can make Claude Code run or redirect something. */
final class ClaudeProject {
    private static final String LOCAL = ".claude/settings.local.json";
    private static final List<String> FILES = List.of(".mcp.json", ".claude/settings.json", LOCAL);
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

    private ClaudeProject() {}

    /** The CLI also looks in the folders above its own. What is in the home folder is the person's own. */
    static Optional<ProjectSetup> setup(HostFiles files, String folder, String home) {
        List<String> paths = Stream.concat(
                        ProjectFiles.find(files, folder, home, FILES).stream(),
                        ofMainCheckout(files, folder).filter(files::mayExist))
                .distinct()
                .toList();
        return ProjectFiles.setup(files, paths, ClaudeProject::parse, ClaudeProject::isHarmless);
    }

    /** In a git worktree, Claude Code 2.1.328 also loads the local settings at the root of the main checkout. */
    private static Stream<String> ofMainCheckout(HostFiles files, String folder) {
        return Stream.iterate(Path.of(folder), Objects::nonNull, Path::getParent)
                .filter(place -> files.mayExist(place.resolve(".git").toString()))
                .limit(1)
                .flatMap(root -> follow(files, root, ".git"))
                .flatMap(own -> follow(files, own, "commondir"))
                .map(shared ->
                        (shared.endsWith(".git") ? shared.resolveSibling(LOCAL) : shared.resolve(LOCAL)).toString());
    }

    /** The folder that one of git's pointer files names. */
    private static Stream<Path> follow(HostFiles files, Path folder, String name) {
        return files.read(folder.resolve(name).toString()).stream()
                .filter(text -> text.indexOf(0) < 0)
                .map(text -> folder.resolve(text.replaceFirst("^gitdir:", "").strip())
                        .normalize());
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
}
