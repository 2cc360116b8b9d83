package dev.wardroom.session.host;

import static java.util.Objects.requireNonNullElse;

import dev.wardroom.platform.problem.Problem;
import dev.wardroom.platform.problem.Require;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an alias or an address as people have it at hand: bare, as an ssh:// URL or as a whole ssh command. */
final class Destination {
    private static final Pattern COMMAND = Pattern.compile(
            "(?U)\\s*(?:(?:\\$\\s+)?ssh\\s+)?(?:-p\\s*(?<before>\\d+)\\s+)?(?:ssh://)?(?<address>\\S+?)/?(?:\\s+-p\\s*(?<after>\\d+))?\\s*");
    /** A user's name may hold an @ or a backslash, as those of a directory do. */
    private static final Pattern ADDRESS = Pattern.compile(
            "(?U)(?<user>\\w[\\w.@\\\\$+-]*@)?(?:(?<host>\\w[\\w.+-]*|\\[[\\w:.%]+])(?::(?<port>\\d+))?|(?<v6>\\p{XDigit}*:\\p{XDigit}*:[\\w:.%]*))");

    private static final int MAX_LENGTH = 500;
    private static final int MAX_PORT = 65_535;

    private Destination() {}

    /** As an alias, or {@code [user@]host[:port]}. */
    static String read(@Nullable String typed) {
        Matcher command = matched(COMMAND, Require.filled(typed, "destination", MAX_LENGTH));
        Matcher address = matched(ADDRESS, command.group("address"));
        String host = address.group("v6") == null ? address.group("host") : "[" + address.group("v6") + "]";
        String port = command.group("before") != null
                ? command.group("before")
                : requireNonNullElse(command.group("after"), requireNonNullElse(address.group("port"), ""));
        if (!port.isEmpty() && !(port.matches("[1-9][0-9]{0,4}") && Integer.parseInt(port) <= MAX_PORT)) {
            throw Problem.invalid("The port must be a number from 1 to " + MAX_PORT + ".");
        }
        return requireNonNullElse(address.group("user"), "") + host + (port.isEmpty() ? "" : ":" + port);
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw Problem.invalid("destination must be an alias, or an address such as user@host or user@host:2222."
                    + " It takes no password. Other options, such as a key or a jump host, go in the runner's"
                    + " ~/.ssh/config.");
        }
        return matcher;
    }
}
