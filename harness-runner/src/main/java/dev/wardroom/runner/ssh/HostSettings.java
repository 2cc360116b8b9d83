package dev.wardroom.runner.ssh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the configuration says about one destination. The first value of a keyword wins, but key files add up. */
final class HostSettings {
    private static final Set<String> USED = Set.of(
            "hostname",
            "port",
            "user",
            "proxyjump",
            "proxycommand",
            "hostkeyalias",
            "identityfile",
            "identitiesonly",
            "identityagent",
            "userknownhostsfile",
            "serveraliveinterval",
            "serveralivecountmax");

    private final ConfigFile file;
    private final Destination destination;
    private final String localUser;
    private final Map<String, ConfigFile.Line> settings = new HashMap<>();
    private final List<String> identityFiles = new ArrayList<>();

    HostSettings(ConfigFile file, Destination destination, String localUser) {
        this.file = file;
        this.destination = destination;
        this.localUser = localUser;
        take(file.lines(), null);
    }

    String host() {
        return word("hostname")
                .map(name -> name.replace("%h", destination.host()).replace("%%", "%"))
                .orElse(destination.host())
                .toLowerCase(Locale.ROOT);
    }

    String user() {
        return Optional.ofNullable(destination.user()).or(() -> word("user")).orElse(localUser);
    }

    int port() {
        return Optional.ofNullable(destination.port())
                .or(() -> word("port").map(Destination::portOf))
                .orElse(22);
    }

    List<String> identityFiles() {
        return identityFiles;
    }

    Optional<ConfigFile.Line> line(String keyword) {
        return Optional.ofNullable(settings.get(keyword));
    }

    Optional<String> word(String keyword) {
        return line(keyword).map(line -> line.words().getFirst());
    }

    /** @param inherited the Match that these lines depend on, if it cannot be decided */
    private void take(List<ConfigFile.Line> lines, ConfigFile.@Nullable Line inherited) {
        boolean applies = true;
        ConfigFile.Line doubt = inherited;
        for (ConfigFile.Line line : lines) {
            if (line.keyword().equals("host")) {
                applies = HostPatterns.match(line.words(), destination.host());
                doubt = inherited;
            } else if (line.keyword().equals("match")) {
                Optional<Boolean> verdict = decide(line.words());
                applies = verdict.orElse(true);
                doubt = verdict.isPresent() ? inherited : line;
            } else if (applies && line.keyword().equals("include")) {
                for (List<ConfigFile.Line> included : file.includedBy(line)) {
                    take(included, doubt);
                }
            } else if (applies && USED.contains(line.keyword())) {
                set(line, doubt);
            }
        }
    }

    private void set(ConfigFile.Line line, ConfigFile.@Nullable Line doubt) {
        // Of the two ways to name a proxy, too, the first wins.
        String keyword = line.keyword().startsWith("proxy") ? "proxy" : line.keyword();
        if (settings.containsKey(keyword)) {
            return;
        }
        // Which keys are offered can be left open, but a guess at the rest could lead to another machine.
        if (doubt != null && !keyword.startsWith("identit") && !keyword.startsWith("serveralive")) {
            throw SshFailures.config("Wardroom cannot decide the Match at " + doubt.place()
                    + ", since it runs no command from an SSH configuration. Put a Host block for "
                    + destination.host() + " above it, with the settings that should apply.");
        }
        if (keyword.equals("identityfile")) {
            identityFiles.add(line.words().getFirst());
        } else if (doubt == null) {
            settings.put(keyword, line);
        }
    }

    /** Empty if it turns on a criterion such as {@code exec}. */
    private Optional<Boolean> decide(List<String> criteria) {
        boolean decided = true;
        for (Iterator<String> words = criteria.iterator(); words.hasNext(); ) {
            String criterion = words.next().toLowerCase(Locale.ROOT);
            boolean negated = criterion.startsWith("!");
            String name = negated ? criterion.substring(1) : criterion;
            String patterns =
                    !Set.of("all", "final", "canonical").contains(name) && words.hasNext() ? words.next() : "";
            Optional<Boolean> holds = switch (name) {
                case "all", "final" -> Optional.of(true);
                case "canonical", "tagged" -> Optional.of(false);
                case "host" -> Optional.of(HostPatterns.match(patterns, host()));
                case "originalhost" -> Optional.of(HostPatterns.match(patterns, destination.host()));
                case "user" -> Optional.of(HostPatterns.match(patterns, user()));
                case "localuser" -> Optional.of(HostPatterns.match(patterns, localUser));
                default -> Optional.empty();
            };
            if (holds.equals(Optional.of(negated))) {
                return Optional.of(false);
            }
            decided &= holds.isPresent();
        }
        return decided ? Optional.of(true) : Optional.empty();
    }
}
