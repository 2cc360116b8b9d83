package dev.wardroom.runner.harness;

import static dev.wardroom.runner.harness.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wardroom.runner.process.HostFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers the settings that came with a project, for a person to review. */
public final class ProjectFiles {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(key|token|secret|password|authorization)");
    /** Even escaped, this many characters fit on a card. */
    private static final int MAX_SHOWN = 128 * 1024;

    private ProjectFiles() {}

    /** Those of these names that are in the folder or above it, short of the home folder. */
    public static List<String> find(HostFiles files, String folder, String home, List<String> names) {
        return Stream.iterate(Path.of(folder), Objects::nonNull, Path::getParent)
                .takeWhile(place -> !place.equals(Path.of(home)))
                .flatMap(place -> names.stream().map(name -> place.resolve(name).toString()))
                .filter(files::mayExist)
                .toList();
    }

    /** Empty if every file is harmless. */
    public static Optional<ProjectSetup> setup(
            HostFiles files, List<String> paths, Function<String, JsonNode> parser, Predicate<JsonNode> harmless) {
        ObjectNode content = object();
        ObjectNode shown = object();
        for (String path : paths) {
            String text = files.read(path).orElse(null);
            if (text == null) {
                content.putNull(path);
                continue;
            }
            JsonNode settings = parser.apply(text);
            if (!harmless.test(settings)) {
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

    /** Only in place: a value that was hidden wherever it occurs could hide a command, or a file that is read. */
    private static JsonNode withoutSecrets(JsonNode settings) {
        for (String holder : List.of("env", "environment", "headers", "options")) {
            for (JsonNode values : settings.findValues(holder)) {
                values.propertyStream()
                        .filter(entry -> entry.getValue().isTextual()
                                && !entry.getValue().asText().matches("(?s).*\\{(env|file):.*")
                                && SECRET_NAME.matcher(entry.getKey()).matches())
                        .forEach(entry -> entry.setValue(TextNode.valueOf("[redacted]")));
            }
        }
        return settings;
    }
}
