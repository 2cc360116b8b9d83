package dev.wardroom.runner.ssh;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An alias or an address as a person types it, or as {@code ProxyJump} names it. */
record Destination(
        @Nullable String user, String host, @Nullable Integer port) {
    private static final Pattern FORM = Pattern.compile("(?:ssh\\s+|ssh://)?(?:(?<user>[^\\s/-][^\\s/]*)@)?"
            + "(?:(?:(?<name>\\w[\\w.+-]*)|\\[(?<bracketed>[\\p{XDigit}:.]+)])(?::(?<port>\\d{1,5}))?"
            + "|(?<bare>[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*))/?");

    static Destination parse(String typed) {
        Matcher parts = FORM.matcher(typed.strip());
        if (!parts.matches()) {
            throw SshFailures.config(
                    typed.strip() + " is not an SSH destination. Write an alias, or user@host with an optional :port.");
        }
        String port = parts.group("port");
        return new Destination(
                parts.group("user"),
                Stream.of("name", "bracketed", "bare")
                        .map(parts::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow(),
                port == null ? null : portOf(port));
    }

    static int portOf(String text) {
        int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65_535) {
            throw SshFailures.config(text + " is not a port. Use a number from 1 to 65535.");
        }
        return port;
    }
}
