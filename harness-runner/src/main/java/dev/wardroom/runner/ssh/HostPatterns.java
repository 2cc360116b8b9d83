package dev.wardroom.runner.ssh;

import java.util.List;
import java.util.regex.Pattern;

/** OpenSSH's lists of patterns: {@code *} and {@code ?} are wildcards, and one match after {@code !} excludes. */
final class HostPatterns {
    private HostPatterns() {}

    static boolean match(List<String> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, name))
                && patterns.stream()
                        .noneMatch(pattern -> pattern.startsWith("!") && matches(pattern.substring(1), name));
    }

    static boolean match(String commaSeparated, String name) {
        return match(List.of(commaSeparated.split(",")), name);
    }

    private static boolean matches(String pattern, String name) {
        String regex = Pattern.quote(pattern).replaceAll("\\*+", "\\\\E.*\\\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(name).matches();
    }
}
